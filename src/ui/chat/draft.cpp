#include "ui/chat/draft.h"

#include "protocol/drafts.h"

namespace cere::ui {

Draft::Draft(BrokerLink& link) : m_link(link) {
    m_saveTimer.setSingleShot(true);
    m_saveTimer.setInterval(400ms);
    m_saveTimer.callOnTimeout(this, &Draft::save);
    connect(&link, &BrokerLink::synchronised, this, [this] {
        save();
        load();
    });
}

void Draft::setText(const QString& text) {
    if (std::exchange(m_text, text) == text)
        return;
    ++m_revision;
    m_typed = m_typed || text.isEmpty();
    m_unsaved[m_conversation] = text;
    if (!m_saveTimer.isActive())
        m_saveTimer.start();
    emit textChanged();
}

void Draft::open(const QString& conversation) {
    save();
    ++m_revision;
    m_conversation = conversation;
    replace(m_unsaved.value(conversation));
    load();
}

void Draft::replace(const QString& text) {
    if (std::exchange(m_text, text) == text)
        return;
    m_typed = text.isEmpty();
    emit textChanged();
    emit replaced();
}

void Draft::appendQuoted(const QString& text) {
    setText(m_text.isEmpty() ? text : m_text + "\n\n"_L1 + text);
    m_typed = false;
    emit replaced();
}

void Draft::removeSent(const QString& conversation, const QString& sent) {
    if (conversation != m_conversation)
        m_unsaved[conversation].clear();
    else if (m_text.startsWith(sent))
        setText(m_text.sliced(sent.size()));
    emit replaced();
    save();
}

void Draft::load() {
    if (m_unsaved.contains(m_conversation))
        return;
    m_link.client().call(protocol::getDraft, {.conversation = m_conversation}, this,
                         [this, revision = m_revision](const Result<protocol::Draft>& stored) {
                             if (stored && revision == m_revision)
                                 replace(stored->text);
                         });
}

void Draft::save() {
    m_saveTimer.stop();
    const auto unsaved = m_unsaved;
    for (auto entry = unsaved.begin(); entry != unsaved.end(); ++entry) {
        const protocol::SetDraftParams draft{.conversation = entry.key(), .text = {entry.value()}};
        m_link.client().call(protocol::setDraft, draft, this, [this, draft](const auto& outcome) {
            const bool settled = outcome || outcome.error().code == ErrorCode::NotFound;
            if (settled && m_unsaved.value(draft.conversation) == draft.text.value)
                m_unsaved.remove(draft.conversation);
        });
    }
}

} // namespace cere::ui
