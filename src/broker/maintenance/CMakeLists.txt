add_subdirectory(backup)
cere_module(cere-maintenance PROGRAM LINKS cere_backup)
