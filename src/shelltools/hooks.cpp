// cere-telemetry-hooks install|uninstall SHELL: adds or removes one marked block in a shell's start-up file.

#include "base/descriptor.h"

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace {

namespace fs = std::filesystem;

constexpr std::string_view blockStart = "# >>> cere telemetry >>>";
constexpr std::string_view blockEnd = "# <<< cere telemetry <<<";

fs::path folderFrom(const char* variable, const fs::path& fallback) {
    const char* value = std::getenv(variable);
    return value != nullptr && value[0] == '/' ? value : fallback;
}

/// With links followed, even dangling ones, so that a file kept in a dotfiles repository is edited there.
fs::path startupFile(const std::string& shell) {
    const auto home = folderFrom("HOME", {});
    if (home.empty())
        throw std::runtime_error{"HOME is not set."};
    auto path = shell == "bash"  ? home / ".bashrc"
                : shell == "zsh" ? folderFrom("ZDOTDIR", home) / ".zshrc"
                                 : folderFrom("XDG_CONFIG_HOME", home / ".config") / "fish/config.fish";
    // `exists` throws on a loop of links.
    while (!fs::exists(path) && fs::is_symlink(path))
        path = path.parent_path() / fs::read_symlink(path);
    return fs::weakly_canonical(path);
}

std::string blockFor(const std::string& shell) {
    const auto hook =
        fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "share/cere" / ("cere." + shell);
    if (!fs::exists(hook))
        throw std::runtime_error{hook.string() + " is missing. Install Cere again."};
    std::string word = "'";
    for (const char letter : hook.string())
        word += letter == '\'' || letter == '\\' ? std::string{"'\\"} + letter + "'" : std::string{letter};
    word += '\'';
    const auto line = shell == "fish" ? "if test -r " + word + "; source " + word + "; end"
                                      : "if [ -r " + word + " ]; then . " + word + "; fi";
    return std::string{blockStart} + '\n' + line + '\n' + std::string{blockEnd} + '\n';
}

/// `block` takes the place of the first that is there, or else goes at the end.
std::string withBlock(const std::string& content, std::string block) {
    std::string result;
    bool inside = false;
    std::istringstream lines{content};
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with(blockStart) && inside)
            break;
        if (line.starts_with(blockStart)) {
            inside = true;
            result += std::exchange(block, {});
        } else if (!inside) {
            result += line + (lines.eof() && block.empty() ? "" : "\n");
        } else if (line.starts_with(blockEnd)) {
            inside = false;
        }
    }
    if (inside)
        throw std::runtime_error{
            "Cere's block in the start-up file has lost its last line. Remove it by hand."};
    return result + block;
}

std::string contentOf(const fs::path& path) {
    if (!fs::exists(path))
        return {};
    const std::ifstream file{path};
    if (!fs::is_regular_file(path) || !file)
        throw std::runtime_error{path.string() + " cannot be read."};
    return (std::ostringstream{} << file.rdbuf()).str();
}

/// All or nothing: a full disk must not cost anyone their start-up file.
void replace(const fs::path& path, const std::string& content) {
    const auto refuse = [&] {
        return std::system_error{errno, std::generic_category(), "Cannot write " + path.string()};
    };
    fs::create_directories(path.parent_path());
    if (fs::exists(path) && ::access(path.c_str(), W_OK) != 0)
        throw refuse();
    auto draft = path.string() + ".cere-XXXXXX";
    const cere::Descriptor file{::mkstemp(draft.data())};
    if (!file)
        throw refuse();
    if (::write(file.get(), content.data(), content.size()) != std::ssize(content) ||
        ::fsync(file.get()) != 0) {
        fs::remove(draft);
        throw refuse();
    }
    if (fs::exists(path))
        fs::permissions(draft, fs::status(path).permissions());
    fs::rename(draft, path);
}

} // namespace

int main(int argc, char** argv) try {
    const std::string action = argc > 1 ? argv[1] : "";
    const std::string shell = argc == 3 ? argv[2] : "";
    if ((action != "install" && action != "uninstall") ||
        (shell != "bash" && shell != "fish" && shell != "zsh")) {
        std::fputs("Usage: cere-telemetry-hooks install|uninstall bash|fish|zsh\n",
                   action == "--help" ? stdout : stderr);
        return action == "--help" ? 0 : 2;
    }
    const auto path = startupFile(shell);
    const auto before = contentOf(path);
    const auto after = withBlock(before, action == "install" ? blockFor(shell) : "");
    if (after != before)
        replace(path, after);
    std::printf(after == before ? "%s needs no change.\n" : "Changed %s. Open a new shell.\n", path.c_str());
    return 0;
} catch (const std::exception& error) {
    // NOLINTNEXTLINE(modernize-use-std-print): libstdc++ 12 has no <print>.
    std::fprintf(stderr, "cere-telemetry-hooks: %s\n", error.what());
    return 1;
}
