#include "base/paths.h"
#include "cli/reviewing.h"
#include "protocol/phones.h"
#include "protocol/phonesettings.h"

namespace cere::cli {
namespace {

const auto phoneForms =
    u"\n  cere phone                        The gateway, and each phone's grants"
    "\n  cere phone pair                   Show a code to scan, and confirm the phone that uses it"
    "\n  cere phone confirm PHONE          The same confirmation, for a script"
    "\n  cere phone grant PHONE RIGHT...   In this folder, for 90 days; or none"
    "\n  cere phone actions PHONE          What it has done"
    "\n  cere phone revoke PHONE"
    "\n  cere phone alert                  Send a test through ntfy"_s;

QString rightsHelp() {
    QString help = u"\n\nThe rights:"_s;
    for (const auto& right : protocol::rights::all)
        help += u"\n  %1%2"_s.arg(QString{right.name}.leftJustified(26), right.help);
    return help;
}

QString lapseText(qint64 expiresAt) {
    const auto day = QDateTime::fromMSecsSinceEpoch(expiresAt);
    return (day < QDateTime::currentDateTime() ? "lapsed on "_L1 : "until "_L1) +
           day.date().toString(Qt::ISODate);
}

void printGateway(const protocol::GatewayStatus& status) {
    QList<QStringList> rows{{u"Gateway"_s, status.urls.isEmpty() ? u"off"_s : status.urls.join(u' ')}};
    if (!status.problem.isEmpty())
        rows.append({u"Problem"_s, status.problem});
    if (!status.fingerprint.isEmpty())
        rows.append({u"Certificate"_s, status.fingerprint});
    for (const auto& local :
         status.urls.isEmpty() ? settings::localAddresses() : QList<settings::LocalAddress>{})
        rows.append({u"Could listen on"_s, u"%1 (%2)"_s.arg(local.address, local.interface)});
    if (status.claim)
        rows.append(
            {u"Waiting"_s, u"%1 %2: %3"_s.arg(status.claim->phone, status.claim->name, status.claim->words)});
    console::printTable(rows);
    for (const auto& phone : status.phones) {
        console::printLine(u"\n%1  %2  %3"_s.arg(
            phone.id, phone.name, phone.connected ? u"connected"_s : lapseText(phone.expiresAt)));
        rows.clear();
        for (const auto& grant : phone.grants)
            rows.append(
                {u"  "_s + protocol::placeOf(grant), grant.rights.join(u' '), lapseText(grant.expiresAt)});
        console::printTable(rows);
    }
}

/// Two rows to a line, in black on white whatever the terminal's own colours are.
void printCode(const QStringList& code) {
    constexpr qsizetype margin = 3;
    const auto isDark = [&](qsizetype x, qsizetype y) { return x >= 0 && code.value(y).mid(x, 1) == u'#'; };
    for (auto y = -margin; y < code.size() + margin; y += 2) {
        QString line;
        for (auto x = -margin; x < code.size() + margin; ++x)
            line += isDark(x, y) ? (isDark(x, y + 1) ? u'█' : u'▀') : (isDark(x, y + 1) ? u'▄' : u' ');
        std::fprintf(stderr, "\033[38;5;16;48;5;231m%s\033[0m\n", line.toUtf8().constData());
    }
}

Outcome pairPhone(Invocation* invocation) {
    const auto offer = co_await invocation->call(protocol::offerPairing);
    if (!offer || invocation->wantsJson() || !console::isInteractive())
        co_return present(invocation, offer,
                          [](const protocol::PairingOffer& made) { console::printLine(made.url); });

    const Promise<std::optional<protocol::PairingClaim>> used;
    const QObject listening;
    auto& broker = invocation->broker();
    broker.on(protocol::gatewayChanged, &listening, [used](const protocol::GatewayStatus& status) {
        if (status.offerExpiresAt == 0)
            used.resolveAfter(0ms, status.claim);
    });
    QObject::connect(&broker, &rpc::Client::disconnected, &listening,
                     [used] { used.resolveAfter(0ms, std::nullopt); });
    co_await broker.callByName(u"events.subscribe"_s, QJsonObject{});
    printCode(offer->code);
    console::remark(u"Scan this with the phone within five minutes, or open\n"_s + offer->url);

    const auto claim = co_await used;
    if (!claim)
        co_return fail(ErrorCode::Cancelled, u"The offer has ended, and no phone used it."_s);
    console::discardTypeahead();
    console::prompt(u"\nDoes “%1” show the words “%2”?"_s.arg(claim->name, claim->words));
    if (!console::readYes()) {
        co_await invocation->call(protocol::cancelPairing);
        co_return fail(ErrorCode::Cancelled, u"The phone was not paired."_s);
    }
    const protocol::PhoneRef phone{.phone = {claim->phone}};
    co_return present(invocation, co_await invocation->call(protocol::confirmPairing, phone), [&](rpc::Nothing) {
        console::printLine(
            u"Paired. It sees nothing yet. In a project's folder, run: cere phone grant %1 send approvals.provider"_s
                .arg(claim->phone));
    });
}

void printPhoneActions(const QList<protocol::PhoneAction>& actions) {
    QList<QStringList> rows;
    for (const auto& action : actions)
        rows.append({QDateTime::fromMSecsSinceEpoch(action.at).toString(u"yyyy-MM-dd HH:mm"_s),
                     protocol::labelOf(action), paths::abbreviateHome(action.project)});
    console::printTable(rows);
}

Outcome controlPhones(Invocation* invocation) {
    const auto words = invocation->words();
    const auto is = std::bind_front(&Invocation::is, invocation);
    const protocol::PhoneRef phone{.phone = {words.value(1)}};
    if (words.isEmpty())
        co_return present(invocation, co_await invocation->call(protocol::gatewayStatus), printGateway);
    if (is("pair", 1))
        co_return co_await pairPhone(invocation);
    if (is("alert", 1))
        co_return present(invocation, co_await invocation->call(protocol::testAlert));
    if (is("confirm", 2))
        co_return present(invocation, co_await invocation->call(protocol::confirmPairing, phone));
    if (is("revoke", 2))
        co_return present(invocation, co_await invocation->call(protocol::revokePhone, phone));
    if (is("actions", 2))
        co_return present(invocation, co_await invocation->call(protocol::phoneActions, phone),
                          printPhoneActions);
    if (!is("grant", std::max(words.size(), qsizetype{3})))
        co_return misuse(phoneForms);
    const auto rights = words.mid(2).join(u' ').toLower().replace(u',', u' ').split(u' ', Qt::SkipEmptyParts);
    const protocol::PhoneGrantParams grant{
        .phone = phone.phone,
        .project = {invocation->has(u"no-project"_s) ? QString{} : QDir::currentPath()},
        .rights = rights == QStringList{u"none"_s} ? QStringList{} : rights};
    co_return present(invocation, co_await invocation->call(protocol::grantPhone, grant));
}

} // namespace

QList<Command> phoneCommands() {
    return {{.name = u"phone"_s,
             .arguments = u"[ACTION]"_s,
             .summary = u"Pair phones, and grant or revoke what they may do."_s,
             .details = phoneForms + rightsHelp(),
             .options = {{u"no-project"_s,
                          u"Grant the conversations that have no project, not this folder's."_s}},
             .maxWords = anyNumber,
             .run = controlPhones}};
}

} // namespace cere::cli
