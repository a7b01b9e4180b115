"""`bluffhouse serve`: tables, their store, and the HTTP and WebSocket API."""
