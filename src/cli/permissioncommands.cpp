#include "base/paths.h"
#include "cli/results.h"
#include "protocol/permissionsettings.h"
#include "protocol/permissionwords.h"
#include "protocol/timers.h"

namespace cere::cli {
namespace {

const auto permissionForms =
    u"\n  cere permissions                         Grants, power sessions and admitted projects"
    "\n  cere permissions access CONVERSATION     What it may do now"
    "\n  cere permissions actions                 The latest uses of Cere's tools"
    "\n  cere permissions pause                   Or resume"
    "\n  cere permissions grant CATEGORY LENGTH   For this folder, such as: grant windows 2h"
    "\n  cere permissions revoke ID               Or all"
    "\n  cere permissions admit                   Let outside agents use this folder's memory; or expel"_s;
const auto powerForms =
    u"\n  cere power start LENGTH CONVERSATION... --cli --computer   One power or both, for up to 2h"
    "\n  cere power end [ID]\n  cere power"_s;

QStringList grantRow(const protocol::Grant& grant) {
    return {u"Grant"_s, grant.id, protocol::labelOf(grant.category), paths::abbreviateHome(grant.project),
            protocol::timeLeft(grant.expiresAt) + " left"_L1};
}

QStringList leaseRow(const protocol::Lease& lease) {
    return {u"Power session"_s,
            lease.id,
            protocol::labelOf(lease),
            paths::abbreviateHome(lease.project),
            protocol::timeLeft(lease.expiresAt) + " left"_L1,
            lease.conversations.join(u' ')};
}

void printAuthority(const protocol::Authority& authority) {
    QList<QStringList> rows;
    std::ranges::transform(authority.leases, std::back_inserter(rows), leaseRow);
    std::ranges::transform(authority.grants, std::back_inserter(rows), grantRow);
    for (const auto& project : authority.guestProjects)
        rows.append({u"Outside agents"_s,
                     {},
                     protocol::labelOf(protocol::Category::Memory),
                     paths::abbreviateHome(project)});
    if (rows.isEmpty())
        console::remark(u"There are no grants or power sessions. `cere config list` shows the switches."_s);
    console::printTable(rows);
}

void printAccess(const protocol::EffectiveAccess& access) {
    QList<QStringList> rows;
    if (access.ownTools)
        rows.append({u"Its own commands and edits"_s, protocol::labelOf(*access.ownTools)});
    for (const auto& [category, basis] : access.categories)
        rows.append({protocol::labelOf(category), protocol::labelOf(basis)});
    console::printTable(rows);
}

void printActions(const QList<protocol::ActionRecord>& actions) {
    QList<QStringList> rows;
    for (const auto& action : actions) {
        rows.append({QDateTime::fromMSecsSinceEpoch(action.at).toString(u"yyyy-MM-dd HH:mm"_s),
                     action.provider, json::nameOf(action.state), protocol::labelOf(action.basis),
                     action.summary.simplified()});
    }
    console::printTable(rows);
}

Result<qint64> wholeMinutes(const QString& typed) {
    const auto seconds = protocol::parseDuration(typed);
    if (seconds && *seconds % 60 != 0)
        return fail(ErrorCode::InvalidParams, u"“%1” is not a whole number of minutes."_s.arg(typed));
    return seconds ? Result<qint64>{*seconds / 60} : seconds;
}

Outcome grantHere(Invocation* invocation) {
    const auto category = json::read<protocol::Category>(invocation->word(1).trimmed(), u"The category"_s);
    const auto minutes = category ? wholeMinutes(invocation->word(2)) : fail(category.error());
    if (!minutes)
        co_return fail(minutes.error());
    const protocol::GrantParams params{
        .project = QDir::currentPath(), .category = *category, .minutes = {*minutes}};
    co_return present(invocation, co_await invocation->call(protocol::addGrant, params),
                      [](const protocol::Grant& grant) { console::printTable({grantRow(grant)}); });
}

Outcome controlPermissions(Invocation* invocation) {
    const auto words = invocation->words();
    const auto is = std::bind_front(&Invocation::is, invocation);
    if (words.isEmpty())
        co_return present(invocation, co_await invocation->call(protocol::getAuthority), printAuthority);
    if (is("access", 2))
        co_return present(invocation,
                          co_await invocation->call(protocol::effectiveAccess, {.conversation = words[1]}),
                          printAccess);
    if (is("actions", 1))
        co_return present(invocation, co_await invocation->call(protocol::recentActions), printActions);
    if (is("grant", 3))
        co_return co_await grantHere(invocation);
    if (is("revoke", 2)) {
        const auto grant = words[1].toLower() == "all"_L1 ? std::nullopt : std::optional{words[1]};
        co_return present(invocation, co_await invocation->call(protocol::revokeGrant, {.grant = grant}));
    }
    if (is("admit", 1) || is("expel", 1)) {
        const protocol::AdmitParams params{.project = QDir::currentPath(), .admitted = is("admit", 1)};
        co_return present(invocation, co_await invocation->call(protocol::admitGuests, params));
    }
    if (is("pause", 1) || is("resume", 1)) {
        const protocol::SetSettingParams params{.key = QLatin1StringView{settings::assistPaused.spec.key},
                                                .value = is("pause", 1)};
        co_return present(invocation, co_await invocation->call(protocol::setSetting, params));
    }
    co_return misuse(permissionForms);
}

Outcome controlPower(Invocation* invocation) {
    const auto words = invocation->words();
    const auto action = words.value(0).toLower();
    if (words.isEmpty()) {
        const auto authority = co_await invocation->call(protocol::getAuthority);
        co_return present(invocation,
                          authority ? Result<QList<protocol::Lease>>{authority->leases}
                                    : fail(authority.error()),
                          [](const QList<protocol::Lease>& leases) { printAuthority({.leases = leases}); });
    }
    if (action == "end"_L1 && words.size() <= 2) {
        const auto lease = words.size() == 2 ? std::optional{words[1]} : std::nullopt;
        const auto ended = co_await invocation->call(protocol::endPower, {.lease = lease});
        if (ended && !ended->confirmed)
            co_return fail(ErrorCode::Timeout,
                           u"It is over, but Cere could not confirm that all of its work has ended."_s);
        co_return present(invocation, ended);
    }
    if (action != "start"_L1 || words.size() < 3)
        co_return misuse(powerForms);
    const auto minutes = wholeMinutes(words[1]);
    if (!minutes)
        co_return fail(minutes.error());
    const protocol::PowerParams params{.conversations = words.mid(2),
                                       .cli = invocation->has(u"cli"_s),
                                       .computer = invocation->has(u"computer"_s),
                                       .minutes = {*minutes}};
    const auto started = co_await invocation->call(protocol::startPower, params);
    // The interface is what keeps it in sight.
    if (started &&
        (!qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") || !qEnvironmentVariableIsEmpty("DISPLAY"))) {
        rpc::Client interface{rpc::interfaceService};
        co_await interface.connectOrStart();
    }
    co_return present(invocation, started,
                      [](const protocol::Lease& lease) { console::printTable({leaseRow(lease)}); });
}

} // namespace

QList<Command> permissionCommands() {
    return {{.name = u"permissions"_s,
             .arguments = u"[ACTION]"_s,
             .summary = u"Show, pause, grant or revoke what models and agents may do."_s,
             .details = permissionForms,
             .maxWords = 3,
             .run = controlPermissions},
            {.name = u"power"_s,
             .arguments = u"[ACTION]"_s,
             .summary = u"Show, start or end power sessions."_s,
             .details = powerForms,
             .options = {{u"cli"_s,
                          u"Agents run without sandbox or prompts; scripts and delegation are unasked."_s},
                         {u"computer"_s, u"Desktop actions and the sharing of captures are unasked."_s}},
             .maxWords = anyNumber,
             .run = controlPower}};
}

} // namespace cere::cli
