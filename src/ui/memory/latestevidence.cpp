#include "ui/memory/latestevidence.h"

#include "base/text.h"
#include "protocol/memory.h"
#include "protocol/memorysettings.h"

namespace cere::ui {

LatestEvidence::LatestEvidence(BrokerLink& link, const SettingStore& settings, const ChatSession& chat,
                               QObject* parent)
    : QObject(parent) {
    const auto show = [this](const Result<QList<protocol::Evidence>>& evidence) {
        m_passages.clear();
        for (const auto& each : evidence.value_or(QList<protocol::Evidence>{}))
            m_passages.append(text::elided(each.item.text.simplified(), 160));
        emit changed();
    };
    const auto load = [this, &link, &settings, &chat, show] {
        if (settings.get(settings::memoryEnabled))
            link.client().call(protocol::replyEvidence, {.conversation = chat.conversationId()}, this, show);
    };
    link.client().on(protocol::memoryChanged, this, [load](rpc::Nothing) { load(); });
    connect(&chat, &ChatSession::changed, this, load);
    load();
}

} // namespace cere::ui
