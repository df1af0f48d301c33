"""What all forms share."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from flask import flash, render_template
from flask_wtf import FlaskForm
from werkzeug import Response
from wtforms import IntegerField
from wtforms.validators import NumberRange
from wtforms.widgets import HiddenInput

from scorekeeper.faults import BadRequest
from scorekeeper.rules.errors import Refusal
from scorekeeper.words.refusals import explain

from .context import Page
from .errors import status_of

if TYPE_CHECKING:
    from wtforms import Form as _Base
else:
    _Base = FlaskForm

_MOST = 2**31


def choices(values: Iterable[object]) -> list[Any]:
    """The templates word the labels, so a field needs only the values."""
    return [str(value) for value in values]


def hidden_number() -> IntegerField:
    return IntegerField(widget=HiddenInput(), validators=[NumberRange(0, _MOST)])


class Form(_Base):
    """Fields check the shape of a request. What its values mean is for the record and the rules."""

    refusal: Refusal | None = None

    if TYPE_CHECKING:

        def is_submitted(self) -> bool: ...

    def fault(self) -> Refusal:
        """Why it did not validate."""
        expired = "csrf_token" in self.errors
        return Refusal(BadRequest.FORM_EXPIRED if expired else BadRequest.UNREADABLE)

    def check(self) -> None:
        if not self.validate():
            raise self.fault()

    def attempt(self, act: Callable[[], Response | None]) -> Response | None:
        """Act on a submitted form. A refusal stays with it, beside all that was typed."""
        if self.is_submitted():
            try:
                self.check()
                return act()
            except Refusal as refusal:
                self.refusal = refusal
        return None

    def attempt_or_tell(self, act: Callable[[], object], then: Response) -> Response:
        """For a lone button, where nothing is typed: a refusal is a notice on the next page."""
        self.check()
        try:
            act()
        except Refusal as refusal:
            flash(explain(refusal, on_sheet=True), "refusal")
        return then

    def page(self, template: str, **values: Any) -> Page:
        status = status_of(self.refusal) if self.refusal else 200
        return render_template(template, form=self, **values), status


class RevisionForm(Form):
    revision = hidden_number()

    @property
    def seen(self) -> int:
        """Also read to draw a form that is refused, so it is in range even then."""
        return min(max(self.revision.data or 0, 0), _MOST)
