find_package(Qt6 REQUIRED COMPONENTS WebSockets)
find_package(OpenSSL 3 REQUIRED)
pkg_check_modules(Qrencode REQUIRED IMPORTED_TARGET libqrencode)

cere_module(cere-gateway PLUGIN LINKS Qt6::WebSockets OpenSSL::Crypto PkgConfig::Qrencode PkgConfig::Md4c)
file(GLOB app_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/phone/app/*)
qt_add_resources(cere-gateway app PREFIX /app BASE ${PROJECT_SOURCE_DIR}/phone/app FILES ${app_files}
    OPTIONS --no-compress)
qt_add_resources(cere-gateway app_icons PREFIX /app BASE ${PROJECT_SOURCE_DIR}/assets
    FILES ${PROJECT_SOURCE_DIR}/assets/icons.svg OPTIONS --no-compress)
