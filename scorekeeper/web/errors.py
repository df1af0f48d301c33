"""Refusals as HTTP answers: JSON for the API, a page for people."""

from flask import Flask, Response, current_app, render_template, request
from werkzeug.exceptions import HTTPException

from scorekeeper import limits
from scorekeeper.faults import BadRequest, NotFound, TooLarge, Unavailable
from scorekeeper.record import BadRecord, encode
from scorekeeper.rules.errors import Fault, Refusal
from scorekeeper.words.refusals import error_report, explain

_BY_CODE = {
    "bad_request": 400,
    "read_only": 403,
    "not_found": 404,
    "stale": 409,
    "id_taken": 409,
    "game_over": 409,
    "round_open": 409,
    "round_begun": 409,
    "too_large": 413,
    "too_many": 429,
    "unavailable": 503,
}
_BY_FAULT: dict[Fault, int] = {
    BadRecord.CONTENT_TYPE: 400,
    BadRecord.ENCODING: 400,
    BadRecord.NOT_JSON: 400,
    BadRecord.EMPTY: 400,
    BadRecord.CUT_SHORT: 400,
    BadRecord.TRAILING_COMMA: 400,
    BadRecord.TOO_DEEP: 400,
    BadRecord.TOO_LARGE: 413,
    BadRequest.METHOD: 405,
    Unavailable.UNEXPECTED: 500,
}
_BY_STATUS: dict[int | None, Fault] = {
    404: NotFound.PAGE,
    405: BadRequest.METHOD,
    413: TooLarge.BODY,
    500: Unavailable.UNEXPECTED,
}


def status_of(refusal: Refusal) -> int:
    return _BY_FAULT.get(refusal.fault) or _BY_CODE.get(refusal.code, 422)


def _answer(refusal: Refusal) -> Response:
    status = status_of(refusal)
    if status == 503:
        current_app.logger.warning(explain(refusal))
    if request.path.startswith("/api/"):
        return Response(encode(error_report(refusal)), status, mimetype="application/json")
    return Response(render_template("error.html", refusal=refusal), status)


def _answer_http(error: HTTPException) -> Response:
    most = (request.max_content_length or 0) // limits.MEGABYTE
    response = _answer(Refusal(_BY_STATUS.get(error.code, BadRequest.UNREADABLE), expected=most))
    response.headers.extend(header for header in error.get_headers() if header[0] == "Allow")
    return response


def install(app: Flask) -> None:
    app.register_error_handler(Refusal, _answer)
    app.register_error_handler(HTTPException, _answer_http)
