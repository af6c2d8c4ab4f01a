#pragma once

#include <fstream>
#include <sstream>
#include <string>

#include <sys/types.h>

namespace cere {

/// The parent of `pid`, or 0 if that process is gone. Free of Qt, because the keeper uses it too.
inline pid_t parentOf(pid_t pid) {
    std::ostringstream content;
    content << std::ifstream{"/proc/" + std::to_string(pid) + "/stat"}.rdbuf();
    const auto stat = content.str();
    // The program's name comes first, in parentheses, and may hold any character.
    const auto nameEnd = stat.rfind(')');
    if (nameEnd == std::string::npos)
        return 0;
    std::istringstream fields{stat.substr(nameEnd + 1)};
    char state = 0;
    pid_t parent = 0;
    fields >> state >> parent;
    return parent;
}

} // namespace cere
