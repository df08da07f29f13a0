"""The rules of a room: members, pairing, events and standings. No SQL, HTTP or clock is used."""
