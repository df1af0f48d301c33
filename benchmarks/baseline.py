"""An empty Flask app on the same server, with a durable commit and a bare PDF to compare with.

Of ours it imports only the gateway between the server and Flask.
"""

import argparse
import sqlite3
from functools import cache
from pathlib import Path

from flask import Flask, redirect, request
from granian import Granian
from werkzeug import Response

from scorekeeper.hosting.gateway import Gateway

PAGE = '<!doctype html><meta name="viewport" content="width=device-width"><title>Bare</title>'
FORM = '<form method="post"><input name="points" value="80"><button>Save</button></form>'


def create_app(data: Path) -> Flask:
    app = Flask(__name__)

    @cache
    def database() -> sqlite3.Connection:
        data.mkdir(exist_ok=True)
        db = sqlite3.connect(data / "baseline.db", check_same_thread=False)
        db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
            "CREATE TABLE IF NOT EXISTS rows (value TEXT)"
        )
        return db

    @app.get("/")
    def empty() -> str:
        return ""

    @app.post("/commit")
    def commit() -> str:
        with database() as db:
            db.execute("INSERT INTO rows VALUES ('one row')")
        return ""

    @app.get("/form")
    def form() -> str:
        return f"{PAGE}<p>{request.args.get('rows', 0, type=int)}</p>{FORM}"

    @app.post("/form")
    def post_form() -> Response:
        commit()
        return redirect("/form?rows=1", 303)

    @app.get("/pdf/<int:rows>")
    def pdf(rows: int) -> bytes:
        import weasyprint

        # The sheet's own columns: number, taker, three players and remarks.
        row = "<tr><td>1<td>Anna, hearts<td>60 (120)<td>71 (142)<td>22 (44)<td>Anna: terc"
        return weasyprint.HTML(string=f"<table>{row * rows}</table>").write_pdf()

    return app


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    for name in ("command", "--host", "--port", "--data"):
        parser.add_argument(name)
    options = parser.parse_args()
    Granian(
        "baseline",
        address=options.host,
        port=int(options.port),
        interface="asginl",
        http="1",
        websockets=False,
        log_level="error",
    ).serve(target_loader=lambda: Gateway(create_app(Path(options.data))), wrap_loader=False)
