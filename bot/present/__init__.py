"""Results turned into words, in the language of the reader."""
