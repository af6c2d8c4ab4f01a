pkg_check_modules(Gumbo REQUIRED IMPORTED_TARGET gumbo)
cere_module(cere-page PROGRAM LINKS cere_base PkgConfig::Gumbo)
