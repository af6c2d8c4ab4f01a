#include "broker/telemetry/telemetry.h"

#include "broker/conversations/drafts.h"
#include "broker/conversations/turns.h"
#include "broker/settings/settings.h"
#include "broker/telemetry/collector.h"
#include "protocol/permissionsettings.h"
#include "protocol/rpc/server.h"
#include "protocol/telemetrysettings.h"

namespace cere {

using protocol::ShellFailure;
using protocol::TelemetryScope;
using protocol::TelemetryStatus;
using telemetry::Collector;

Telemetry::Telemetry(const Settings& settings, Drafts& drafts, Turns& turns)
    : m_settings(settings), m_drafts(drafts) {
    turns.addContextSource(*this);
    connect(&settings, &Settings::changed, this, [this](const protocol::SettingInfo& setting) {
        if (setting.key.startsWith("telemetry."_L1))
            applySettings();
        else if (setting.key == QLatin1StringView{settings::assistPaused.spec.key})
            fence();
    });
    applySettings();
}

Telemetry::~Telemetry() {
    if (!m_thread)
        return;
    m_thread->quit();
    if (!m_thread->wait(QDeadlineTimer{2s}))
        std::ignore =
            m_thread.release(); // It is stuck on a dead mount, which must not keep Cere from ending.
}

void Telemetry::applySettings() {
    fence();
    if (!m_settings.get(settings::telemetryEnabled)) {
        if (auto* mailbox = std::exchange(m_mailbox, nullptr))
            QMetaObject::invokeMethod(mailbox, [] { QThread::currentThread()->quit(); });
        emit changed({});
        return;
    }
    // A thread that is still ending holds the socket. This runs again once it has.
    if (!m_thread)
        startThread();
    telemetry::Config config{.paused = m_settings.get(settings::telemetryPaused),
                             .commands = m_settings.get(settings::telemetryCommands),
                             .output = m_settings.get(settings::telemetryOutput),
                             .exclusions = m_settings.get(settings::telemetryExclusions)};
    for (const auto& root : m_settings.get(settings::telemetryRoots))
        config.roots.append(QFile::encodeName(root));
    post([config](Collector& collector) { collector.configure(config); });
}

void Telemetry::startThread() {
    m_thread = std::make_unique<QThread>();
    m_thread->setObjectName(u"telemetry"_s);
    m_mailbox = new QObject;
    m_mailbox->moveToThread(m_thread.get());
    connect(m_thread.get(), &QThread::finished, m_mailbox, &QObject::deleteLater);
    connect(m_thread.get(), &QThread::finished, this, [this] {
        m_thread->wait();
        m_thread.reset();
        applySettings();
    });
    // Made on the thread, so that its timers and notifiers belong there.
    QMetaObject::invokeMethod(m_mailbox, [this, mailbox = m_mailbox] {
        auto* collector = new Collector;
        collector->setParent(mailbox);
        connect(collector, &Collector::changed, this, &Telemetry::changed);
    });
    m_thread->start();
}

void Telemetry::fence() {
    std::exchange(m_reports, {}).request_stop();
}

void Telemetry::post(Job job) {
    if (m_mailbox)
        QMetaObject::invokeMethod(m_mailbox, [mailbox = m_mailbox, job = std::move(job)] {
            job(*mailbox->findChild<Collector*>());
        });
}

template <class T>
Promise<Result<T>> Telemetry::query(std::function<T(Collector&)> question) {
    const Promise<Result<T>> answer;
    if (!m_mailbox)
        answer.resolve(T{});
    answer.resolveAfter(5s, fail(ErrorCode::Timeout, u"Telemetry is waiting for a slow disk or mount."_s));
    post([this, answer, question = std::move(question)](Collector& collector) {
        QMetaObject::invokeMethod(this, [answer, value = question(collector)] { answer.resolve(value); });
    });
    return answer;
}

Task<Context> Telemetry::contextFor(ContextRequest request) {
    if (request.destination.keeps || m_settings.get(settings::assistPaused))
        co_return {};
    const auto withdrawn = m_reports.get_token();
    const auto made = co_await report({.folder = request.conversation.project});
    co_return Context{.text = made ? made->text : QString{}, .withdrawn = withdrawn};
}

Task<QByteArray> Telemetry::shellFolder(QString project) {
    const auto folder = co_await query<QByteArray>(
        [project](Collector& collector) { return collector.shellFolder({.folder = project}); });
    co_return folder.value_or(QByteArray{});
}

Promise<Result<std::optional<QByteArray>>> Telemetry::latestFolder() {
    return query<std::optional<QByteArray>>(&Collector::latestFolder);
}

Task<Result<TelemetryStatus>> Telemetry::status() {
    co_return co_await query<TelemetryStatus>(&Collector::status);
}

Task<Result<TelemetryStatus>> Telemetry::clear() {
    fence();
    post(&Collector::clear);
    return status();
}

Task<Result<protocol::TelemetryReport>> Telemetry::report(TelemetryScope scope) {
    co_return co_await query<protocol::TelemetryReport>(
        [scope](Collector& collector) { return protocol::TelemetryReport{.text = collector.report(scope)}; });
}

Task<Result<ShellFailure>> Telemetry::failure(TelemetryScope scope) {
    const auto found = co_await query<ShellFailure>(
        [scope](Collector& collector) { return collector.failure(scope).value_or(ShellFailure{}); });
    if (found && found->question.isEmpty())
        co_return fail(ErrorCode::NotFound,
                       u"The last command here did not fail, or telemetry did not see it. "
                       "`cere telemetry status` shows whether shells are reporting."_s);
    co_return found;
}

Task<Result<ShellFailure>> Telemetry::draftFailure(TelemetryScope scope) {
    const auto found = co_await failure(scope);
    if (!found)
        co_return found;
    auto draft = co_await m_drafts.get({});
    if (!draft)
        co_return fail(draft.error());
    auto& text = draft->text;
    text += (text.isEmpty() ? QString{} : u"\n\n"_s) + found->question;
    if (const auto stored = co_await m_drafts.set({.text = {text}}); !stored)
        co_return fail(stored.error());
    emit failureDrafted({});
    co_return found;
}

void serve(rpc::Server& server, Telemetry& telemetry) {
    server.add(protocol::telemetryStatus, std::bind_front(&Telemetry::status, &telemetry));
    server.add(protocol::clearTelemetry, std::bind_front(&Telemetry::clear, &telemetry));
    server.add(protocol::telemetryReport, std::bind_front(&Telemetry::report, &telemetry));
    server.add(protocol::lastFailure, std::bind_front(&Telemetry::failure, &telemetry));
    server.add(protocol::draftFailure, std::bind_front(&Telemetry::draftFailure, &telemetry));
    server.forward(protocol::telemetryChanged, &telemetry, &Telemetry::changed);
    server.forward(protocol::failureDrafted, &telemetry, &Telemetry::failureDrafted);
}

} // namespace cere
