#include "broker/desktop/scripts.h"

#include "base/paths.h"
#include "base/text.h"
#include "broker/desktop/programs.h"
#include "broker/providers/agents/discovery.h"

#include <QCryptographicHash>
#include <QStandardPaths>

#include <sys/stat.h>

namespace cere::desktop {
namespace {

using protocol::Script;
using protocol::ScriptDefinition;

constexpr qsizetype argumentLimit = 100;
constexpr qsizetype commandLimit = 32'000;

QString keyOf(const QString& name) {
    return name.simplified().toCaseFolded();
}

QString folderOf(const ScriptDefinition& definition, const QString& project) {
    return definition.folder.value_or(project.isEmpty() ? QDir::homePath() : project);
}

/// Changes with the definition, and with any write to the program or to a file that an argument names. No
/// ordinary user can set a file's change time.
QString fingerprintOf(const ScriptDefinition& definition, const QString& folder) {
    auto state = json::serialise(json::write(definition));
    for (const auto& word : QStringList{definition.program.value} + definition.arguments) {
        struct stat file{};
        if (::stat(QFile::encodeName(QDir{folder}.absoluteFilePath(word)).constData(), &file) != 0 ||
            !S_ISREG(file.st_mode))
            continue;
        for (const auto figure : {static_cast<qint64>(file.st_ino), qint64{file.st_size},
                                  qint64{file.st_ctim.tv_sec}, qint64{file.st_ctim.tv_nsec}})
            state += ' ' + QByteArray::number(figure);
    }
    return QString::fromLatin1(QCryptographicHash::hash(state, QCryptographicHash::Sha256).toHex());
}

Result<ScriptDefinition> tidied(ScriptDefinition definition) {
    const auto invalid = [](const QString& cause) { return fail(ErrorCode::InvalidParams, cause); };
    definition.name.value = text::withoutControls(definition.name.value).simplified();
    if (definition.name.value.isEmpty())
        return invalid(u"A script needs a name."_s);

    const auto typed = paths::expandHome(definition.program.value.trimmed());
    const bool isFindable = typed.startsWith(u'/') || !typed.contains(u'/');
    definition.program.value = isFindable ? QStandardPaths::findExecutable(typed) : QString{};
    if (definition.program.value.isEmpty()) {
        return invalid(
            u"“%1” is not a program that can be run. Give the whole path of an executable file, and "
            "its arguments apart from it."_s.arg(text::elided(typed, 300)));
    }
    const auto joined = definition.arguments.join(u' ');
    if (definition.arguments.size() > argumentLimit || joined.size() > commandLimit ||
        joined.contains(QChar::Null)) {
        return invalid(u"A script takes up to %1 arguments, of %2 characters in all, and no null character."_s
                           .arg(argumentLimit)
                           .arg(commandLimit));
    }
    if (const auto given = std::exchange(definition.folder, {}).value_or(QString{}); !text::isBlank(given)) {
        const QFileInfo folder{paths::expandHome(given.trimmed())};
        if (!folder.isAbsolute() || !folder.isDir())
            return invalid(u"“%1” is not a folder. Give its whole path."_s.arg(text::elided(given, 300)));
        definition.folder = folder.canonicalFilePath();
    }
    return definition;
}

} // namespace

QString describeRun(const ScriptSnapshot& script) {
    return u"Run %1 in %2%3"_s.arg(protocol::commandLine(script.script.definition), script.folder,
                                   script.script.reviewed ? ""_L1
                                                          : " (its files differ from when it was saved)"_L1);
}

Task<Result<QList<ScriptSnapshot>>> Scripts::snapshots(QString project) {
    const auto read = [project](const sql::Row& row) {
        const auto definition =
            json::read<ScriptDefinition>(QJsonDocument::fromJson(row.bytes(0)).object(), {})
                .value_or(ScriptDefinition{});
        const auto folder = folderOf(definition, project);
        const auto fingerprint = fingerprintOf(definition, folder);
        return ScriptSnapshot{.script = {.definition = definition, .reviewed = fingerprint == row.text(1)},
                              .project = project,
                              .folder = folder,
                              .fingerprint = fingerprint};
    };
    co_return co_await m_database.run([read](sql::Connection& connection) {
        return connection.select("SELECT definition, reviewed FROM scripts ORDER BY key", {}, read);
    });
}

Task<Result<QList<Script>>> Scripts::list() {
    const auto all = co_await snapshots({});
    if (!all)
        co_return fail(all.error());
    QList<Script> scripts;
    for (const auto& snapshot : *all)
        scripts.append(snapshot.script);
    co_return scripts;
}

Task<Result<ScriptSnapshot>> Scripts::find(QString name, QString project) {
    const auto stop = std::make_shared<std::stop_source>();
    std::erase_if(m_stops, [](const auto& entry) { return entry.second.expired(); });
    m_stops.emplace(keyOf(name), stop);
    const auto all = co_await snapshots(project);
    if (!all)
        co_return fail(all.error());
    for (auto snapshot : *all) {
        snapshot.stop = stop;
        if (keyOf(snapshot.script.definition.name.value) == keyOf(name))
            co_return snapshot;
    }
    co_return fail(ErrorCode::NotFound, u"There is no saved script “%1”."_s.arg(name));
}

Task<Result<Script>> Scripts::save(protocol::SaveScriptParams params) {
    const auto definition = tidied(params.definition);
    if (!definition)
        co_return fail(definition.error());
    const auto& name = definition->name.value;
    const auto replaced = keyOf(params.replaces.value_or(QString{}));
    const auto namesake = co_await find(name, {});
    if (namesake && keyOf(name) != replaced)
        co_return fail(ErrorCode::Conflict,
                       u"A script named “%1” exists. Edit that one, or choose another name."_s.arg(name));
    const auto stored =
        co_await m_database.write([definition = *definition, replaced](sql::Connection& connection) {
            connection.execute("DELETE FROM scripts WHERE key = ?", {replaced});
            connection.execute("INSERT INTO scripts VALUES (?, ?, ?)",
                               {keyOf(definition.name.value),
                                QString::fromUtf8(json::serialise(json::write(definition))),
                                fingerprintOf(definition, folderOf(definition, {}))});
        });
    if (!stored)
        co_return fail(stored.error());
    co_await announce();
    co_return Script{.definition = *definition};
}

Task<Result<void>> Scripts::remove(protocol::ScriptRef ref) {
    if (const auto found = co_await find(ref.name.value, {}); !found)
        co_return fail(found.error());
    const auto removed =
        co_await m_database.write([key = keyOf(ref.name.value)](sql::Connection& connection) {
            connection.execute("DELETE FROM scripts WHERE key = ?", {key});
        });
    co_await announce();
    co_return removed;
}

Task<> Scripts::announce() {
    if (const auto scripts = co_await list())
        emit changed(*scripts);
}

Task<Result<Ending>> Scripts::runToEnd(ScriptSnapshot seen, std::stop_token stop) {
    const auto& definition = seen.script.definition;
    const auto& name = definition.name.value;
    const auto now = co_await find(name, seen.project);
    if (!now)
        co_return fail(now.error());
    if (now->fingerprint != seen.fingerprint)
        co_return fail(ErrorCode::Conflict,
                       u"“%1” was edited after it was shown for review, so it was not run."_s.arg(name));
    const std::stop_callback passOn{stop, [own = seen.stop] { own->request_stop(); }};
    if (seen.stop->stop_requested())
        co_return fail(ErrorCode::Cancelled, u"“%1” was stopped before it began."_s.arg(name));

    const auto ended = co_await runUntilEnd(
        kept({.program = definition.program.value,
              .arguments = definition.arguments,
              .directory = seen.folder,
              .environment = agentEnvironment(definition.program.value, m_settings)}),
        Output::Keep, 1s * (definition.seconds ? definition.seconds->value : 60), seen.stop->get_token());
    if (!ended)
        co_return fail(ended.error().code, u"“%1” did not complete. %2"_s.arg(name, ended.error().message));
    co_return ended;
}

Task<Result<protocol::ScriptOutput>> Scripts::run(ScriptSnapshot seen, std::stop_token stop) {
    const auto& name = seen.script.definition.name.value;
    const auto ended = co_await runToEnd(seen, stop);
    if (!ended)
        co_return fail(ended.error());
    if (ended->exitCode != 0) {
        co_return fail(ErrorCode::Unavailable, u"“%1” failed with status %2.\n%3"_s
                                                   .arg(name, QString::number(ended->exitCode), ended->output)
                                                   .trimmed());
    }
    co_return protocol::ScriptOutput{.output = ended->output};
}

void Scripts::stop(const protocol::ScriptRef& ref) {
    for (const auto& [key, each] : std::multimap{m_stops}) { // A run that ends may change the original.
        if (const auto run = each.lock(); run && key == keyOf(ref.name.value))
            run->request_stop();
    }
}

} // namespace cere::desktop
