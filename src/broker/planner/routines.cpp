#include "broker/planner/routines.h"

#include "base/text.h"
#include "broker/desktop/desk.h"
#include "broker/desktop/launcher.h"
#include "broker/storage/attempt.h"

#include <QCryptographicHash>

namespace cere::planner {
namespace {

constexpr qsizetype stepLimit = 20;
constexpr qsizetype nameLimit = 80;
constexpr auto stepsQuery = "SELECT steps FROM routines WHERE key = ?";

QString routineKey(const QString& name) {
    return name.simplified().toCaseFolded();
}

std::unexpected<Error> noRoutine(const QString& name) {
    return fail(ErrorCode::NotFound, u"There is no routine “%1”."_s.arg(text::elided(name, nameLimit)));
}

Task<Result<void>> startTimerStep(desktop::Timers* timers, protocol::StartTimerParams params,
                                  QStringList* started) {
    const auto timer = co_await timers->start(params, {});
    if (!timer)
        co_return fail(timer.error());
    started->append(timer->id);
    co_return {};
}

Task<Result<void>> runScriptStep(desktop::Scripts* scripts, desktop::ScriptSnapshot script) {
    const auto ran = co_await scripts->run(script, {});
    co_return ran ? Result<void>{} : fail(ran.error());
}

} // namespace

protocol::ExactPreview exactPreview(const QString& text, const QString& unseen) {
    const auto hash = QCryptographicHash::hash((text + u'\n' + unseen).toUtf8(), QCryptographicHash::Sha256);
    return {.text = text, .review = QString::fromLatin1(hash.toHex().first(32))};
}

Result<void> checkReviewed(const protocol::ExactPreview& preview, const std::optional<QString>& review) {
    if (review == preview.review)
        return {};
    return fail(ErrorCode::Conflict,
                u"This is not what was previewed, so nothing was done. Preview it again."_s);
}

Task<Result<QList<protocol::Routine>>> Routines::list() {
    return attempt<QList<protocol::Routine>>(m_database, [](sql::Connection& connection) {
        return connection.select(
            "SELECT name, steps FROM routines ORDER BY key", {}, [](const sql::Row& row) {
                return protocol::Routine{.name = row.text(0), .steps = row.text(1).split(u'\n')};
            });
    });
}

Task<Result<QStringList>> Routines::column(const char* query, const QString& name) {
    return attempt<QStringList>(
        m_database, [query, name](sql::Connection& connection) -> Result<QStringList> {
            const auto rows =
                connection.select(query, {routineKey(name)}, [](const sql::Row& row) { return row.text(0); });
            if (rows.isEmpty())
                return noRoutine(name);
            return rows.first().split(u'\n', Qt::SkipEmptyParts);
        });
}

Result<Routines::Step> Routines::planTimer(const QString& argument) {
    const auto timer = protocol::parseTimer(argument.simplified().split(u' '));
    if (!timer)
        return fail(timer.error());
    return Step{.description =
                    u"Start a timer for %1 %2"_s.arg(protocol::clockText(timer->seconds.value),
                                                     timer->label ? timer->label->value : QString{}),
                .perform = std::bind_front(startTimerStep, &m_desk.timers, *timer)};
}

Task<Result<Routines::Step>> Routines::planStep(QString line) {
    const auto kind = line.simplified().section(u' ', 0, 0).toLower();
    const auto argument = line.mid(kind.size()).trimmed();
    const auto profile = json::enumNamed<protocol::DeskProfile>(argument);
    if (kind == "timer"_L1)
        co_return planTimer(argument);
    if (kind == "profile"_L1 && profile) {
        co_return Step{
            .description = u"Enter the profile "_s + json::nameOf(*profile),
            .perform = [this, chosen = *profile](QStringList*) { return m_profiles.enter(chosen); }};
    }
    if (kind == "workspace"_L1 && !argument.isEmpty()) {
        co_return Step{
            .description = u"Go to the workspace "_s + argument,
            .perform = [this, argument](QStringList*) { return m_desk.windows.switchTo({{argument}}); }};
    }
    if (kind == "open"_L1) {
        const auto path = desktop::resolvePath(argument);
        if (!path)
            co_return fail(path.error());
        co_return Step{.description = u"Open "_s + *path,
                       .perform = [path = *path](QStringList*) { return desktop::open(path); }};
    }
    if (kind == "app"_L1) {
        const auto entry = co_await desktop::findApplication(argument);
        if (!entry)
            co_return fail(entry.error());
        co_return Step{.description = u"Launch %1: %2"_s.arg(entry->application.name, entry->command),
                       .perform = [entry = *entry](QStringList*) { return desktop::launch(entry); }};
    }
    if (kind != "script"_L1) {
        co_return fail(ErrorCode::InvalidParams,
                       u"A step is app NAME, open PATH, workspace NAME, timer LENGTH, "
                       "script NAME, or profile focus, gaming, presentation or normal."_s);
    }
    const auto script = co_await m_desk.scripts.find(argument, {});
    if (!script)
        co_return fail(script.error());
    co_return Step{
        .description = desktop::describeRun(*script),
        .fingerprint = script->fingerprint,
        .perform = [this, seen = *script](QStringList*) { return runScriptStep(&m_desk.scripts, seen); }};
}

Task<Result<Routines::Plan>> Routines::plan(Result<QStringList> lines) {
    if (!lines)
        co_return fail(lines.error());
    Plan made;
    QStringList descriptions;
    QString fingerprints;
    for (const auto& line : std::as_const(*lines)) {
        const auto number = QString::number(made.steps.size() + 1);
        const auto step = co_await planStep(line);
        if (!step) {
            co_return fail(step.error().code,
                           u"Step %1, “%2”: %3"_s.arg(number, text::elided(line, 80), step.error().message));
        }
        made.steps.append(*step);
        descriptions.append(u"%1. %2"_s.arg(number, text::revealHidden(step->description.trimmed())));
        fingerprints += step->fingerprint;
    }
    made.preview = exactPreview(descriptions.join(u'\n'), fingerprints);
    co_return made;
}

Task<Result<void>> Routines::save(protocol::Routine routine) {
    const auto name = text::withoutControls(routine.name).simplified();
    QStringList lines;
    for (const auto& line : routine.steps.join(u'\n').split(u'\n')) {
        if (!text::isBlank(line))
            lines.append(line.trimmed());
    }
    if (name.isEmpty() || name.size() > nameLimit || lines.isEmpty() || lines.size() > stepLimit) {
        co_return fail(
            ErrorCode::InvalidParams,
            u"A routine needs a name of up to %1 characters, and 1 to %2 steps."_s.arg(nameLimit).arg(
                stepLimit));
    }
    if (const auto planned = co_await plan(lines); !planned)
        co_return fail(planned.error());
    co_return co_await attempt<void>(m_database, [name, lines](sql::Connection& connection) {
        connection.execute(
            "INSERT INTO routines VALUES (?1, ?2, ?3, '') ON CONFLICT DO UPDATE SET name = ?2, steps = ?3",
            {routineKey(name), name, lines.join(u'\n')});
        return Result<void>{};
    });
}

Task<Result<void>> Routines::remove(const protocol::RoutineRef& ref) {
    return attempt<void>(m_database, [name = ref.name](sql::Connection& connection) {
        const auto found =
            connection.integer("DELETE FROM routines WHERE key = ? RETURNING 1", {routineKey(name)});
        return found != 0 ? Result<void>{} : noRoutine(name);
    });
}

Task<Result<protocol::ExactPreview>> Routines::preview(protocol::RoutineRef ref) {
    const auto planned = co_await plan(co_await column(stepsQuery, ref.name));
    co_return planned ? Result<protocol::ExactPreview>{planned->preview} : fail(planned.error());
}

Task<Result<qint64>> Routines::run(protocol::RoutineRef ref) {
    const auto planned = co_await plan(co_await column(stepsQuery, ref.name));
    auto done = planned ? checkReviewed(planned->preview, ref.review) : fail(planned.error());
    if (!done)
        co_return fail(done.error());
    QStringList timers;
    qsizetype begun = 0;
    while (done && begun < planned->steps.size())
        done = co_await planned->steps[begun++].perform(&timers);
    const auto stored = co_await attempt<void>(m_database, [ref, timers](sql::Connection& connection) {
        connection.execute("UPDATE routines SET timers = ? WHERE key = ?",
                           {timers.join(u'\n'), routineKey(ref.name)});
        return Result<void>{};
    });
    if (!done) {
        co_return fail(done.error().code, u"Step %1 failed, and no later one was done. %2"_s.arg(
                                              QString::number(begun), done.error().message));
    }
    co_return stored ? Result<qint64>{timers.size()} : fail(stored.error());
}

Task<Result<qint64>> Routines::undo(protocol::RoutineRef ref) {
    const auto timers = co_await column("SELECT timers FROM routines WHERE key = ?", ref.name);
    if (!timers)
        co_return fail(timers.error());
    qint64 cancelled = 0;
    for (const auto& id : *timers) {
        const auto done = co_await m_desk.timers.cancel({.timer = {id}});
        if (!done && done.error().code != ErrorCode::NotFound)
            co_return fail(done.error());
        cancelled += done ? 1 : 0;
    }
    co_return cancelled;
}

} // namespace cere::planner
