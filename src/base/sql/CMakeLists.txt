cere_module(cere_sql LINKS cere_base SQLite::SQLite3)
