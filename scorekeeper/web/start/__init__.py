"""The start page, and what it knows of this device's tables."""

from flask import Blueprint

blueprint = Blueprint("start", __name__)
