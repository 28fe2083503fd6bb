"""`python -m tidenet.api.openapi` prints the description that the page's client is made from."""

import json

from tidenet.api.app import declare_routes

if __name__ == "__main__":
    print(json.dumps(declare_routes().openapi(), indent=2))
