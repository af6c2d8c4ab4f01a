#include "broker/providers/agents/discovery.h"

#include "base/paths.h"
#include "broker/settings/settings.h"
#include "protocol/commandline.h"
#include "protocol/connectionsettings.h"

#include <QStandardPaths>

namespace cere {
namespace {

QString folderFrom(const char* variable, const QString& fallback) {
    const auto chosen = qEnvironmentVariable(variable);
    return chosen.isEmpty() ? paths::expandHome(fallback) : chosen;
}

/// `root/VERSION/suffix` for each installed version, newest first.
QStringList versionFolders(const QString& root, const QString& suffix) {
    auto names = QDir{root}.entryList(QDir::Dirs | QDir::NoDotAndDotDot);
    std::ranges::sort(names, std::ranges::greater{}, [](const QString& name) {
        return QVersionNumber::fromString(name.sliced(name.startsWith(u'v') ? 1 : 0));
    });
    for (auto& name : names)
        name = QDir::cleanPath(u"%1/%2/%3"_s.arg(root, name, suffix));
    return names;
}

QStringList pathFolders() {
    // A relative entry would find a program in whatever project is open.
    auto folders = qEnvironmentVariable("PATH", u"/usr/local/bin:/usr/bin:/bin"_s).split(u':');
    folders.removeIf([](const QString& folder) { return !folder.startsWith(u'/'); });
    return folders << paths::expandHome(u"~/.local/bin"_s);
}

QStringList installerFolders(const QString& command) {
    const auto data = folderFrom("XDG_DATA_HOME", u"~/.local/share"_s);
    const auto mise = folderFrom("MISE_DATA_DIR", data + "/mise"_L1);
    QStringList folders;
    for (const auto& nvm :
         {folderFrom("NVM_DIR", u"~/.nvm"_s), folderFrom("XDG_CONFIG_HOME", u"~/.config"_s) + "/nvm"_L1})
        folders << versionFolders(nvm + "/versions/node"_L1, u"bin"_s);
    folders << versionFolders(mise + "/installs/node"_L1, u"bin"_s)
            << versionFolders(folderFrom("FNM_DIR", data + "/fnm"_L1) + "/node-versions"_L1,
                              u"installation/bin"_s)
            << versionFolders(folderFrom("ASDF_DATA_DIR", u"~/.asdf"_s) + "/installs/nodejs"_L1, u"bin"_s)
            << mise + "/shims"_L1 << folderFrom("PNPM_HOME", data + "/pnpm"_L1);
    for (const auto& folder :
         {u"~/.volta/bin"_s, u"~/.bun/bin"_s, u"~/.npm-global/bin"_s, u"~/.%1/local"_s.arg(command)})
        folders << paths::expandHome(folder);
    return folders;
}

QString search(const QString& command) {
    if (command.contains(u'/')) {
        const QFileInfo file{paths::expandHome(command)};
        return file.isFile() && file.isExecutable() ? file.absoluteFilePath() : QString{};
    }
    const auto onPath = QStandardPaths::findExecutable(command, pathFolders());
    return onPath.isEmpty() ? QStandardPaths::findExecutable(command, installerFolders(command)) : onPath;
}

Result<QString> locateProgram(const AgentSpec& spec, const Settings& settings) {
    const auto settingKey = QString::fromLatin1(spec.pathSetting->spec.key);
    const std::array choices{
        std::pair{QString::fromLatin1(spec.pathVariable), qEnvironmentVariable(spec.pathVariable).trimmed()},
        std::pair{u"The setting "_s + settingKey, settings.get(*spec.pathSetting)}};
    for (const auto& [source, chosen] : choices) {
        if (chosen.isEmpty())
            continue;
        if (auto found = search(chosen); !found.isEmpty())
            return found;
        return fail(ErrorCode::NotFound,
                    u"%1 was not found. %2 names %3, which is not a program. Correct or clear it."_s.arg(
                        spec.name, source, chosen));
    }
    if (auto found = search(spec.command); !found.isEmpty())
        return found;
    return fail(
        ErrorCode::NotFound,
        u"%1 was not found on PATH, in ~/.local/bin, or under nvm, mise, fnm, asdf, Volta, pnpm or Bun. "
        "Install it %2, or give its path in the setting %3."_s.arg(spec.name, spec.installAdvice,
                                                                   settingKey));
}

Result<Launch> launchFromLine(const AgentSpec& spec, const Settings& settings) {
    auto words = splitCommandLine(spec.commandLine()).value_or(QStringList{});
    QProcessEnvironment own;
    while (!words.isEmpty() && words.first().contains(u'=')) {
        const auto assignment = words.takeFirst();
        own.insert(assignment.section(u'=', 0, 0), assignment.section(u'=', 1));
    }
    const auto program = words.isEmpty() ? QString{} : search(words.first());
    if (program.isEmpty())
        return fail(
            ErrorCode::NotFound,
            u"The program “%1” of the agent %2 was not found. Correct it in the setting acp.agents."_s.arg(
                words.value(0), spec.name));
    auto environment = agentEnvironment(program, settings);
    environment.insert(own);
    return Launch{.program = program, .arguments = words.sliced(1), .environment = environment};
}

} // namespace

QProcessEnvironment agentEnvironment(const QString& program, const Settings& settings) {
    auto environment = QProcessEnvironment::systemEnvironment();
    auto folders = pathFolders();
    if (const auto own = QFileInfo{program}.absolutePath(); !folders.contains(own))
        folders.prepend(own);
    folders.removeDuplicates();
    environment.insert(u"PATH"_s, folders.join(u':'));

    // Set if Cere was first started from inside Claude Code, which would then refuse to nest.
    environment.remove(u"CLAUDECODE"_s);
    if (!settings.get(settings::agentsGetApiKeys)) {
        for (const auto* key :
             {"ANTHROPIC_API_KEY", "OPENAI_API_KEY", "CODEX_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY"})
            environment.remove(QLatin1StringView{key});
    }
    return environment;
}

Result<Launch> locateAgent(const AgentSpec& spec, const Settings& settings) {
    if (spec.commandLine)
        return launchFromLine(spec, settings);
    const auto program = locateProgram(spec, settings);
    if (!program)
        return fail(program.error());
    return Launch{.program = *program, .environment = agentEnvironment(*program, settings)};
}

Launch kept(Launch launch) {
    launch.arguments.prepend(std::exchange(launch.program, paths::siblingProgram(u"cere-keeper"_s)));
    return launch;
}

} // namespace cere
