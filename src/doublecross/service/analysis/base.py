"""The base class of every analysis answer."""

from pydantic import BaseModel, ConfigDict


class Answer(BaseModel):
    # A field that has a default is always sent, so its schema must not call it optional.
    model_config = ConfigDict(json_schema_serialization_defaults_required=True)
