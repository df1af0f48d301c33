"""Where each released name is now. Paths are below `scorekeeper`."""

# A module that is gone, and the one that has its names, unless MOVED_NAMES says otherwise.
MOVED_MODULES = {
    "merge.copies": "merge.records",
    "merge.parts": "merge.lineage",
    "rules.mending": "rules.reseating",
    "sheet.comparison": "compat.comparison",
    "storage.arrivals": "sync.outbox",
    "storage.choices": "sync.conflicts",
    "storage.copies": "sync.copies",
    "storage.deals": "sync.edits",
    "storage.history": "sync.history",
    "storage.imports": "sync.imports",
    "storage.kept": "sync.client",
    "storage.moving": "sync.leftovers",
    "storage.syncing": "sync.server",
}

_LINEAGE = {
    "identified": "merge.lineage:with_ids",
    "noted": "merge.lineage:after_change",
    "present": "merge.lineage:up_to_date",
    "rewound": "merge.lineage:after_undone_merge",
    "started_lineage": "compat.merge:started_lineage",
    "united": "merge.lineage:union",
}


def _wrappers(module: str, names: str) -> dict[str, str]:
    return {name: f"compat.{module}:{name}" for name in names.split()}


# By module: an old name, and where it is now.
MOVED_NAMES: dict[str, dict[str, str]] = {
    "merge": _LINEAGE,
    "merge.gaps": {"Choice": "merge.questions:Choice"},
    "merge.parts": _LINEAGE,
    "pocket.build": {"InTheWay": "pocket.writing:InTheWay"},
    "sheet.ledger": {
        "count_parts": "rules.counts:count_parts",
        "taker_sentence": "words.outcomes:taker_sentence",
    },
    "sheet.marks": _wrappers("marks", "Stroke path_of strokes_of"),
    "sheet.standings": _wrappers("standings", "GameLine standings_of"),
    "sheet.message": _wrappers("message", "result_message"),
    "storage.arrivals": {
        "Arrival": "sync.outbox:QueuedDeal",
        **_wrappers("storage", "arrive take_in"),
    },
    "storage.choices": {
        "Waiting": "sync.conflicts:Conflict",
        "open_in": "storage.conflicts:open_in",
        **_wrappers("storage", "asks_again close_if_agreed of_game remove renew select settle"),
    },
    "storage.copies": {
        "keep_lineage": "storage.lineages:save",
        "kept_lineage": "storage.lineages:load",
        **_wrappers("storage", "write_merge"),
    },
    "storage.exports": {
        "every_game": "sync.copies:export_table",
        "game": "sync.copies:export_game",
    },
    "storage.games": {
        "Row": "storage.listing:Row",
        "current_after": "storage.listing:current_after",
        "insert_next": "sync.new_games:add_next",
        "insert_rows": "storage.listing:insert_rows",
        "numbers_by_uid": "storage.listing:numbers_by_uid",
        "rank_range": "storage.listing:rank_range",
        "start": "sync.new_games:start",
        **_wrappers("storage", "describe insert up_to"),
    },
    "storage.history": _wrappers("storage", "unseen"),
    "storage.imports": {
        "bring_in": "sync.imports:import_archive",
        **_wrappers("storage", "Imported import_archive"),
    },
    "storage.kept": {
        "hear": "sync.client:apply_answer",
        "keys": "storage.sync_state:keys",
        "miss": "sync.client:note_failure",
        "news": "sync.client:request",
    },
    "storage.moving": _wrappers("storage", "can_move move successor"),
    "storage.people": _wrappers("storage", "playing_in rename_in"),
    "storage.syncing": {
        "add": "sync.new_games:add",
        "mark_deleted": "storage.games:mark_deleted",
        **_wrappers("storage", "table_for_phone take"),
    },
}

# By module and class: the old name of a method or a field, and its new one or its wrapper.
MEMBERS = {
    "entry.preview": {"Preview": _wrappers("preview", "arithmetic")},
    "pocket.phone": {
        "Phone": {"hear": "apply_answer", "miss": "note_failure", "news": "sync_request"}
    },
    "record.lineage": {"Lineage": {"whole": "complete"}},
}
