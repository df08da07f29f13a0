"""Writes what `tsc` must know of the server to check the page: `python page_types.py FOLDER`.

That is the OpenAPI document, from which `make lint` generates the payloads' types, and the module
`choices.js`, which the page imports but the server only writes on request.
"""

import json
import sys
from pathlib import Path

from doublecross.service.http.app import create_app
from doublecross.service.page import choices_module
from doublecross.service.running import Service, Settings
from doublecross.service.storage.database import Database

folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
app = create_app(Service(Database("never-opened.db"), Settings()))
(folder / "openapi.json").write_text(json.dumps(app.openapi()))
(folder / "choices.js").write_text(choices_module("https://example.org"))
