#include "avatars/catalog.h"
#include "avatars/workshop.h"
#include "cli/command.h"
#include "cli/console.h"
#include "protocol/avatars.h"

namespace cere::cli {
namespace {

constexpr QLatin1StringView avatarKey{settings::petAvatar.spec.key};

QString originText(avatars::Origin origin) {
    return origin == avatars::Origin::BuiltIn ? u"built-in"_s
           : origin == avatars::Origin::Own   ? u"own"_s
                                              : u"codex"_s;
}

/// If the interface is running, passes on why it does not show the saved avatar.
Task<> askInterface(rpc::Method<rpc::Nothing, protocol::ShownAvatar> method) {
    const QScopedPointer<rpc::Client, QScopedPointerDeleteLater> interface{
        new rpc::Client{rpc::interfaceService}};
    if (!interface->connectIfRunning())
        co_return;
    if (const auto shown = co_await interface->call(method); shown && !shown->notice.isEmpty())
        console::remark(shown->notice);
}

Outcome listAvatars(Invocation* invocation) {
    const auto saved = avatars::remembered();
    QJsonArray objects;
    QList<QStringList> rows;
    for (const auto& [id, name, origin, folder] : avatars::list()) {
        objects.append(
            QJsonObject{{"id", id}, {"name", name}, {"origin", originText(origin)}, {"saved", id == saved}});
        rows.append({(id == saved ? u"* "_s : u"  "_s) + id, name});
    }
    if (invocation->wantsJson())
        console::printJson(objects);
    else
        console::printTable(rows);
    co_await askInterface(protocol::shownAvatar);
    co_return {};
}

void printAvatarReport(const Invocation& invocation, const avatars::Report& report, const QString& summary) {
    if (invocation.wantsJson()) {
        console::printJson(QJsonObject{
            {"id", report.id}, {"name", report.name}, {"flaws", QJsonArray::fromStringList(report.flaws)}});
        return;
    }
    console::printLine(summary);
    for (const auto& flaw : report.flaws)
        console::printLine(u"- "_s + flaw);
}

Outcome useAvatar(Invocation* invocation) {
    const auto entry = avatars::find(invocation->word(1));
    if (!entry)
        co_return fail(entry.error());
    if (entry->origin != avatars::Origin::BuiltIn) {
        if (const auto checked = co_await avatars::check(entry->folder); !checked)
            co_return fail(checked.error());
    }
    const bool wasSaved = entry->id == avatars::remembered();
    const auto saved =
        co_await invocation->call(protocol::setSetting, {.key = avatarKey, .value = entry->id});
    if (!saved)
        co_return fail(saved.error());
    if (wasSaved)
        co_await askInterface(protocol::reloadAvatar);
    if (invocation->wantsJson())
        console::printJson(QJsonObject{{"id", entry->id}, {"name", entry->name}});
    co_return {};
}

Outcome addAvatar(Invocation* invocation) {
    const auto report = co_await avatars::add(invocation->word(1), invocation->has(u"replace"_s));
    if (!report)
        co_return fail(report.error());
    if (report->id == avatars::remembered())
        co_await askInterface(protocol::reloadAvatar);
    printAvatarReport(*invocation, *report,
                      u"Added %1. To show it: cere avatars use %2"_s.arg(report->name, report->id));
    co_return {};
}

Outcome removeAvatar(Invocation* invocation) {
    const auto entry = avatars::find(invocation->word(1));
    if (const auto removed = entry ? avatars::remove(*entry) : fail(entry.error()); !removed)
        co_return removed;
    if (entry->id == avatars::remembered()) {
        if (const auto reset = co_await invocation->call(protocol::resetSetting, {.key = avatarKey}); !reset)
            co_return fail(reset.error());
    }
    if (invocation->wantsJson())
        console::printJson(QJsonObject{{"id", entry->id}, {"name", entry->name}});
    co_return {};
}

Outcome checkAvatar(Invocation* invocation) {
    const auto report = co_await avatars::check(invocation->word(1), invocation->value(u"sheet"_s));
    if (!report)
        co_return fail(report.error());
    const bool isSound = report->flaws.isEmpty();
    printAvatarReport(*invocation, *report,
                      (isSound ? u"%1 passes every check."_s : u"%1 can be drawn, but:"_s).arg(report->name));
    co_return isSound ? Result<void>{} : fail(ErrorCode::InvalidParams, u"%1 has flaws."_s.arg(report->name));
}

Outcome drawCastSheet(Invocation* invocation) {
    const auto drawn = co_await avatars::drawCast(invocation->word(1));
    if (!drawn)
        co_return fail(drawn.error());
    if (invocation->wantsJson())
        console::printJson(QJsonObject{{"sheet", invocation->word(1)}});
    co_return {};
}

Outcome explainAvatarUsage(Invocation* /*invocation*/) {
    co_return fail(
        ErrorCode::InvalidParams,
        u"Use `cere avatars`, or `use ID`, `add PATH`, `remove ID`, `check PATH` or `sheet FILE`."_s);
}

Outcome manageAvatars(Invocation* invocation) {
    const auto action = invocation->word(0).toLower();
    const QHash<QString, decltype(Command::run)> actions{{u"use"_s, useAvatar},
                                                         {u"add"_s, addAvatar},
                                                         {u"remove"_s, removeAvatar},
                                                         {u"check"_s, checkAvatar},
                                                         {u"sheet"_s, drawCastSheet}};
    if (invocation->words().size() == 2)
        return actions.value(action, explainAvatarUsage)(invocation);
    return action.isEmpty() || action == "list"_L1 ? listAvatars(invocation) : explainAvatarUsage(invocation);
}

} // namespace

QList<Command> avatarCommands() {
    return {{.name = u"avatars"_s,
             .arguments = u"[ACTION ARGUMENT]"_s,
             .summary = u"List the avatars, choose one, or bring your own."_s,
             .details = u"\n  cere avatars              A star marks the saved one"
                        "\n  cere avatars use ID       Show it, with its colours"
                        "\n  cere avatars add PATH     A puppet or a Codex pet, as a folder or a ZIP file"
                        "\n  cere avatars remove ID    Delete one that you added"
                        "\n  cere avatars check PATH   Or an id: say what is wrong with it"
                        "\n  cere avatars sheet FILE   Draw the whole cast"_s,
             .options = {{u"replace"_s, u"With add: replace an avatar of the same id."_s},
                         {u"sheet"_s, u"With check: draw its poses into a PNG or WebP file."_s, u"FILE"_s}},
             .maxWords = 2,
             .run = manageAvatars}};
}

} // namespace cere::cli
