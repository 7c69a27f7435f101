"""The DeRev 2018 archive (Fornaciari, Cagnina, Rosso and Poesio, 2020): fetching and reading it."""
