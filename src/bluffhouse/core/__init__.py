"""What every game shares: the protocol, matches, records, options and errors."""
