#include "base/paths.h"
#include "cli/reviewing.h"
#include "protocol/maintenance.h"

#include "base/savefile.h"

namespace cere::cli {
namespace {

const auto backupForms =
    u"\n  cere backup create FILE\n  cere backup preview FILE   Says what a restore would replace"
    "\n  cere backup restore FILE --yes\n  cere backup kept   The profiles that restores replaced"
    "\n  cere backup remove NAME --yes"_s;

QString absolutePathOf(const QString& typed) {
    return QDir::cleanPath(QDir{}.absoluteFilePath(paths::expandHome(typed)));
}

void showJobProgress(const QString& step, int percent) {
    static std::pair<QString, int> last;
    const std::pair now{step, percent / 25};
    if (console::isInteractive() && std::exchange(last, now) != now)
        console::remark(u"%1… %2%"_s.arg(step).arg(percent));
}

void printJobSummary(const QJsonValue& result) {
    QList<QStringList> rows;
    for (const QJsonValue profile : result.toArray())
        rows.append({profile["name"_L1].toString(), profile["summary"_L1].toString()});
    console::printTable(rows);
    if (result.isArray() && rows.isEmpty())
        console::remark(u"No profile is kept."_s);
    if (const auto summary = result["summary"_L1].toString(); !summary.isEmpty())
        console::printLine(summary);
}

Outcome controlBackups(Invocation* invocation) {
    const auto job = invocation->word(0).toLower();
    const QStringList withArgument{"create", "preview", "restore", "remove"};
    if (invocation->words().size() == 1 ? job != "kept"_L1 : !withArgument.contains(job))
        co_return misuse(backupForms);
    QJsonObject request{{"file", absolutePathOf(invocation->word(1))},
                        {"kept", job == "remove"_L1 ? invocation->word(1) : invocation->value(u"from"_s)},
                        {"conversations", !invocation->has(u"without-conversations"_s)}};
    Result<void> agreed;
    if (job == "restore"_L1) {
        const auto preview = co_await maintenance::run(u"preview"_s, request);
        if (!preview)
            co_return fail(preview.error());
        console::remark((*preview)["summary"_L1].toString());
        request.insert("review"_L1, (*preview)["review"_L1]);
        agreed = confirmFirst(invocation, u"Restore it?"_s);
    } else if (job == "remove"_L1) {
        agreed = confirmFirst(invocation, u"Delete this profile and its conversations for good?"_s);
    }
    if (!agreed)
        co_return agreed;
    co_return present(invocation, co_await maintenance::run(job, request, showJobProgress), printJobSummary);
}

Result<void> exportDiagnostics(const Invocation* invocation, const QString& diagnostics) {
    console::remark(diagnostics);
    if (const auto agreed = confirmFirst(invocation, u"Save exactly this?"_s); !agreed)
        return agreed;
    const auto path = absolutePathOf(invocation->value(u"export"_s));
    if (const auto saved = saveFile(path, diagnostics.toUtf8()); !saved)
        return saved;
    return present(invocation, Result<QJsonValue>{QJsonObject{{"file", path}}});
}

void printFindings(const QJsonValue& health) {
    QList<QStringList> rows;
    for (const QJsonValue each : health["findings"_L1].toArray()) {
        rows.append({each["level"_L1].toString(),
                     each["area"_L1].toString().replace("signIn"_L1, "sign-in"_L1),
                     each["subject"_L1].toString(), each["text"_L1].toString().simplified()});
    }
    console::printTable(rows);
}

Outcome checkHealth(Invocation* invocation) {
    const auto health = co_await maintenance::run(u"health"_s);
    if (health && invocation->has(u"export"_s))
        co_return exportDiagnostics(invocation, (*health)["diagnostics"_L1].toString());
    co_return present(invocation, health, printFindings);
}

} // namespace

QList<Command> maintenanceCommands() {
    return {{.name = u"doctor"_s,
             .summary = u"Say what is wrong or missing, and how to put it right."_s,
             .options = {{u"export"_s, u"Show diagnostics for a bug report, and save them."_s, u"FILE"_s},
                         yesOption()},
             .run = checkHealth},
            {.name = u"backup"_s,
             .arguments = u"ACTION"_s,
             .summary = u"Make or restore a backup."_s,
             .details = backupForms,
             .options = {{u"without-conversations"_s, u"Leave conversations out of a new backup."_s},
                         {u"from"_s, u"Back up a kept profile instead of the present one."_s, u"NAME"_s},
                         yesOption()},
             .minWords = 1,
             .maxWords = 2,
             .run = controlBackups}};
}

} // namespace cere::cli
