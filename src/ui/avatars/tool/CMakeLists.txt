pkg_check_modules(Zip REQUIRED IMPORTED_TARGET libzip)
cere_module(cere-avatar PROGRAM QUICK LINKS cere_avatar_loading cere_cast PkgConfig::Zip)
