import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.storage.database import FILE_NAME
from tests.history.copies import Copy
from tests.samples import MADE, SHORT_GAME
from tests.server import HOST, Server, free_port
from tests.simulator import record
from tests.visitor import pdf_pages


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)


def serve(port, data):
    command = [sys.executable, "-m", "scorekeeper", "--host", HOST, "--port", str(port)]
    done = subprocess.run([*command, "--data", data], capture_output=True, text=True, timeout=30)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(SHORT_GAME))
    return path


def test_score_prints_a_line_of_json_for_each_file(file, tmp_path):
    result = run("score", "--json", file, tmp_path / "none", "-", stdin=json.dumps(record([{}])))
    first, missing, faulty = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, first["totals"]) == (1, [59, 112, -108])
    assert (missing["error"]["code"], missing["error"]["deal"]) == ("bad_record", None)
    assert faulty["error"]["deal"] == 1
    assert run("score", "--json", file).exit_code == 0


def test_score_prints_a_sheet_for_people_in_their_language(file, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "hu_HU.UTF-8")
    assert re.search(r"Összesen +59 +112 +−108", run("score", file).stdout)


def test_nothing_from_a_file_can_steer_the_terminal():
    result = run("score", "-", stdin=json.dumps(record([], ["\x1b[2J", "B"])))
    assert (result.exit_code, "[2J" in result.output, "\x1b" in result.output) == (1, True, False)


def test_sheet_prints_a_record(file, tmp_path):
    assert run("sheet", file, "-o", tmp_path / "out.pdf").exit_code == 0
    assert "Total 59 112 −108" in pdf_pages((tmp_path / "out.pdf").read_bytes())[0]
    assert "Cannot write" in run("sheet", file, "-o", tmp_path / "none" / "out.pdf").output


def test_an_import_shows_among_the_tables_and_is_not_doubled(file, tmp_path):
    data = ("--data", tmp_path / "data", "--public-url", "https://terc.example.org")
    assert "no database" in run("tables", *data).output
    link, watch_link = re.findall(r"https://\S+", run("import", file, *data).stdout)
    assert "Already here" in run("import", file, "--table", link, *data).stdout
    assert "watching only" in run("import", file, "--table", watch_link, *data).output
    listed = run("tables", *data).stdout
    assert "Anna, Gergő, Csaba · Game 1" in listed
    assert re.findall(r"https://\S+", listed) == [link, watch_link]


def test_an_import_takes_the_link_of_a_table_that_was_joined_to_another(make_app, file, tmp_path):
    app = make_app()
    one, other = Copy.begun(app), Copy.begun(app)
    one.join(other)
    for table in (one, other):
        assert run("import", file, "--table", table.key, "--data", tmp_path / "data").exit_code == 0
    assert len(one.sheets()) == 3


def test_a_backup_taken_while_serving_can_be_restored(own_server, tmp_path, file):
    data, backup = ("--data", own_server.data), tmp_path / "backup.db"
    key, _ = own_server.new_table(SHORT_GAME)
    assert run("backup", backup, *data).exit_code == 0
    own_server.api("POST", f"/{key}/games/1/deals", {"id": "a", "revision": 1, "deal": MADE})
    assert "Stop the server first" in run("restore", backup, *data).output
    assert "the database itself" in run("backup", own_server.data / FILE_NAME, *data).output
    own_server.kill()
    assert "not a sound backup" in run("restore", file, *data).output
    assert "is kept as" in run("restore", backup, *data).output
    assert own_server.start().game(key)["report"]["totals"] == [59, 112, -108]


def test_serve_prints_its_address_with_a_qr_code_and_never_a_key(server):
    key, _ = server.new_table(SHORT_GAME)
    server.request("GET", f"/t/{key}/games/7")
    printed = server.log.read_text(encoding="utf-8")
    assert server.url in printed
    assert printed.count("█") > 100
    assert key not in printed


def test_a_busy_port_and_an_unwritable_folder_get_one_line(server, file, tmp_path):
    assert f"Port {server.port} is busy" in serve(server.port, tmp_path)
    assert f"Cannot write to {file / 'data'}" in serve(free_port(), file / "data")


def test_a_newer_database_names_the_file_and_the_way_back(database):
    with closing(sqlite3.connect(database.path)) as db, db:
        db.execute("INSERT INTO _sqlite_migrations VALUES (999, 'scorekeeper', '999_later', '')")
    before = database.path.read_bytes()
    message = serve(free_port(), database.path.parent)
    assert f"{database.path} is from a newer version" in message
    assert "scorekeeper restore" in message
    assert database.path.read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid(), reason="needs root")
def test_what_root_makes_in_a_services_folder_belongs_to_the_service(file, tmp_path):
    data, backup, service = tmp_path / "data", tmp_path / "backup.db", 61234
    data.mkdir()
    os.chown(data, service, service)
    (data / "notes").write_text("root's own")
    (data / "pocket").symlink_to(tmp_path)

    def roots():
        return {path.name for path in data.rglob("*") if path.lstat().st_uid != service}

    for command in (("import", file), ("backup", backup), ("restore", backup)):
        assert run(*command, "--data", data).exit_code == 0
        assert roots() == {"notes"}
    with Server(data) as server:
        server.process.terminate()
        server.process.wait()
    assert roots() == {"notes"}
    assert (data / "secret-key").exists()
    assert (file.stat().st_uid, backup.stat().st_uid) == (0, 0)


def test_import_reads_the_tables_of_a_backup(file, tmp_path):
    for command in (("import", file), ("import", file), ("backup", tmp_path / "backup.db")):
        run(*command, "--data", tmp_path / "old")
    result = run("import", tmp_path / "backup.db", "--data", tmp_path / "new")
    assert (result.exit_code, result.output.count("Keep score")) == (0, 2)
