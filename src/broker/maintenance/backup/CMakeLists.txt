pkg_check_modules(Zip REQUIRED IMPORTED_TARGET libzip)
cere_module(cere_backup LINKS cere_conversations cere_memory_store PkgConfig::Zip SQLite::SQLite3)
