add_subdirectory(wire)
cere_module(cere_phone LINKS cere_attention cere_desktop cere_gate cere_http cere_keys cere_telemetry)
add_dependencies(cere_phone cere-gateway)
