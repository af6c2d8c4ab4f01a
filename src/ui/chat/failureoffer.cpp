#include "ui/chat/failureoffer.h"

namespace cere::ui {

FailureOffer& FailureOffer::instance() {
    static FailureOffer offer;
    return offer;
}

FailureOffer* FailureOffer::create(QQmlEngine* /*engine*/, QJSEngine* /*scriptEngine*/) {
    QJSEngine::setObjectOwnership(&instance(), QJSEngine::CppOwnership);
    return &instance();
}

void FailureOffer::attach(BrokerLink& link, ChatSession& chat) {
    m_chat = &chat;
    auto& client = link.client();
    connect(&link, &BrokerLink::synchronised, this, [this, &client] {
        follow(client, {});
        client.call(protocol::telemetryStatus, {}, this, [this, &client](const auto& status) {
            if (status)
                follow(client, *status);
        });
    });
    client.on(protocol::telemetryChanged, this,
              [this, &client](const auto& status) { follow(client, status); });
    client.on(protocol::failureDrafted, this, [this](rpc::Nothing) {
        dismiss();
        m_chat->startNew();
        m_chat->draft()->open({});
    });
}

void FailureOffer::follow(rpc::Client& client, const protocol::TelemetryStatus& status) {
    if (std::exchange(m_seen, status.failure) == status.failure)
        return;
    if (status.failure == 0) {
        dismiss();
        return;
    }
    client.call(protocol::lastFailure, {}, this, [this](const Result<protocol::ShellFailure>& failure) {
        offer(failure.value_or(protocol::ShellFailure{}));
    });
}

void FailureOffer::offer(const protocol::ShellFailure& failure) {
    m_failure = failure;
    emit changed();
}

void FailureOffer::accept() {
    const auto typed = m_chat->draft()->text();
    m_chat->draft()->setText((typed.isEmpty() ? typed : typed + "\n\n"_L1) + m_failure.question);
    dismiss();
    emit m_chat->engaged();
}

} // namespace cere::ui
