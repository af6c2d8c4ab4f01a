find_package(Qt6 REQUIRED COMPONENTS DBus)

# Qt D-Bus's compile definitions would not match the precompiled header's, so only its library is taken.
cere_module(cere-bus PROGRAM LINKS cere_protocol $<LINK_ONLY:Qt6::DBus>)
target_include_directories(cere-bus SYSTEM PRIVATE $<TARGET_PROPERTY:Qt6::DBus,INTERFACE_INCLUDE_DIRECTORIES>)
