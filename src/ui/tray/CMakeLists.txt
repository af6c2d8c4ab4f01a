find_package(Qt6 REQUIRED COMPONENTS DBus)
cere_module(cere_ui_tray QUICK LINKS cere_base Qt6::DBus)
