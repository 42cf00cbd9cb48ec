"""The JSON of the commands and the API. These are dataclasses so that the OpenAPI schema is made from them too."""
