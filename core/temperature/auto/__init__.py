"""The default model: a regional geotherm, plus local kriging of the departures from it."""
