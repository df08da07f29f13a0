"""The format of the service's log, and its line for a request."""

import logging
from typing import Any

from doublecross.service.http.monitoring.exchanges import Exchange

LOG_CONFIG: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "timed": {
            "format": "%(asctime)s %(levelname)s %(message)s",
            "datefmt": "%Y-%m-%dT%H:%M:%S%z",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "timed"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"uvicorn": {"level": "INFO"}, "doublecross.access": {"level": "INFO"}},
}

_access_log = logging.getLogger("doublecross.access")


def log_exchange(exchange: Exchange) -> None:
    _access_log.info("%s %s %s %d %.3fs", *exchange)
