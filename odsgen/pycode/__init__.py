"""Writing Python source: names, literals, functions, imports and line breaks. Nothing here knows ODS."""
