"""The files that office programs save: documents as plain text, and workbooks as rows."""
