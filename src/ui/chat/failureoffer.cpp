#include "ui/chat/failureoffer.h"

namespace cere::ui {

FailureOffer::FailureOffer(BrokerLink& link, ChatSession& chat) : QObject(&chat), m_chat(chat) {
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
        m_chat.setup()->setTemporary(false); // The question is in the stored draft.
        m_chat.startNew();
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
    m_chat.draft()->appendQuoted(m_failure.question);
    dismiss();
    emit m_chat.engaged();
}

void mountFailureOffer(Extensions& extensions, BrokerLink& link, ChatSession& chat) {
    auto* offer = new FailureOffer{link, chat};
    extensions.addChatBar({u"Cere/Chat/FailureBar"_s, [offer](QObject*) { return offer; }});
}

} // namespace cere::ui
