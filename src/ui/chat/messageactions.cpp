#include "ui/chat/messageactions.h"

#include "base/text.h"
#include "protocol/citations.h"
#include "protocol/library.h"

namespace cere::ui {
namespace {

using protocol::Role;

constexpr qsizetype linkLimit = 8;
constexpr qsizetype quoteLimit = 4000;
constexpr qsizetype recapLimit = 24'000;

QStringList linksIn(const QList<markdown::Block>& blocks) {
    QStringList links;
    for (const auto& block : blocks) {
        for (const auto& span : block.spans) {
            if (!span.link.isEmpty() && links.size() < linkLimit && !links.contains(span.link))
                links.append(span.link);
        }
    }
    return links;
}

} // namespace

QVariantList MessageActions::entries(qint64 message) {
    auto& transcript = *m_chat.transcript();
    const auto found = transcript.message(message);
    const bool hasSelection = !transcript.selectedText().isEmpty();
    QVariantList entries;
    if (hasSelection)
        entries.append(
            menuEntry(u"copySelection"_s, tr("Copy the selection"), u"copy"_s, {{u"hint"_s, u"Ctrl+C"_s}}));
    entries.append(
        menuEntry(u"copy"_s, found.role == Role::Assistant ? tr("Copy as Markdown") : tr("Copy"), u"copy"_s));
    entries.append(menuEntry(u"quote"_s, hasSelection ? tr("Quote the selection") : tr("Quote"), u"quote"_s));
    if (!m_chat.conversation().temporary)
        entries.append(menuEntry(u"bookmark"_s, found.bookmarked ? tr("Remove the bookmark") : tr("Bookmark"),
                                 u"bookmark"_s));
    entries.append(menuEntry(u"branch"_s, tr("Branch from here"), u"branch"_s));
    for (qsizetype index = 0; const auto& action : m_extensions.messageActions()) {
        if (!action.appliesTo || action.appliesTo(found))
            entries.append(menuEntry(u"feature:%1"_s.arg(index), action.label, action.icon));
        ++index;
    }
    for (bool first = true; const auto& link : linksIn(transcript.blocks(message)))
        entries.append(menuEntry("link:"_L1 + link, m_chat.preview()->describe(link), u"expand"_s,
                                 {{u"divided"_s, std::exchange(first, false)}}));
    return entries;
}

void MessageActions::run(const QString& entry, qint64 message) {
    auto& transcript = *m_chat.transcript();
    const auto found = transcript.message(message);
    const auto selection = transcript.selectedText();
    if (found.id == 0)
        return;
    if (entry == "copySelection"_L1)
        FilePreview::copy(selection);
    else if (entry == "copy"_L1)
        FilePreview::copy(transcript.shownText(found));
    else if (entry == "quote"_L1)
        quote(selection.isEmpty() ? text::abridged(transcript.shownText(found), quoteLimit) : selection);
    else if (entry == "bookmark"_L1)
        m_link.client().call(
            protocol::setBookmark,
            {.conversation = found.conversation, .message = message, .bookmarked = !found.bookmarked},
            &m_chat, m_chat.reportFailure());
    else if (entry == "branch"_L1)
        branch(message);
    else if (entry.startsWith("link:"_L1))
        m_chat.preview()->follow(entry.section(u':', 1));
    else
        m_extensions.messageActions().at(entry.section(u':', 1).toInt()).run(found, selection);
}

void MessageActions::quote(const QString& text) {
    m_chat.transcript()->select({}, {});
    m_chat.draft()->appendQuoted("> "_L1 + text.trimmed().replace(u'\n', "\n> "_L1) + "\n\n"_L1);
    emit m_chat.writingRequested();
}

QVariantList MessageActions::composerEntries(bool folded) const {
    QVariantList entries;
    if (folded)
        entries.append(menuEntry(u"model"_s, tr("Model…"), u"spark"_s));
    entries.append(menuEntry(u"context"_s, tr("Context"), u"layers"_s));
    if (m_chat.offersReadOnly())
        entries.append(
            menuEntry(u"readOnly"_s, tr("Read-only"), u"lock"_s, {{u"checked"_s, m_chat.isReadOnly()}}));
    if (m_chat.offersTools())
        entries.append(
            menuEntry(u"tools"_s, tr("Desktop tools"), u"monitor"_s, {{u"checked"_s, m_chat.hasTools()}}));
    if (!m_chat.conversationId().isEmpty()) {
        entries.append(menuEntry(u"handoff"_s, tr("Hand off to…"), u"handoff"_s, {{u"divided"_s, true}}));
        entries.append(menuEntry(u"branch"_s, tr("Branch"), u"branch"_s));
    }
    if (!m_chat.draft()->earlier().isEmpty())
        entries.append(menuEntry(u"earlier"_s, tr("Earlier drafts…"), u"clock"_s));
    if (folded)
        entries.append(menuEntry(u"inbox"_s, tr("Inbox"), u"inbox"_s));
    return entries;
}

QVariantList MessageActions::handOffEntries() const {
    QVariantList entries;
    for (const auto& provider : m_chat.providers().all()) {
        const auto readiness = provider.status.readiness;
        const bool isOffered =
            provider.kind != protocol::ProviderKind::Api ||
            (readiness != protocol::Readiness::Unchecked && readiness != protocol::Readiness::NotSetUp);
        if (isOffered && provider.id != m_chat.conversation().provider)
            entries.append(menuEntry(provider.id, provider.name, u"handoff"_s));
    }
    return entries;
}

/// The latest questions and replies that fit. Its first line becomes the new conversation's title.
QString MessageActions::recap(const QString& title, const protocol::MessagePage& page) const {
    QStringList turns;
    qsizetype size = 0;
    bool isCut = page.more;
    for (const auto& message : page.messages | std::views::reverse) {
        if ((message.role != Role::User && message.role != Role::Assistant) || text::isBlank(message.text))
            continue;
        const auto said = text::abridged(citations::hidden(message.text).trimmed(), recapLimit / 2);
        size += said.size();
        if (size > recapLimit) {
            isCut = true;
            break;
        }
        turns.prepend((message.role == Role::User ? tr("Me: %1") : tr("Assistant: %1")).arg(said));
    }
    turns.prepend(
        (isCut ? tr("Continuing “%1”, which ended as follows.") : tr("Continuing “%1”:")).arg(title));
    return turns.join("\n\n"_L1) + "\n\n---\n\n"_L1;
}

void MessageActions::continueElsewhere(const QString& provider, qint64 upTo) {
    auto source = m_chat.conversation();
    if (!provider.isEmpty()) {
        source.provider = provider;
        source.model.clear();
        source.effort.clear();
    }
    // The new conversation's draft is opened first, so its stored text has come when the quotation is added.
    m_chat.startLike(source);
    m_link.client().call(protocol::listMessages,
                         {.conversation = source.id,
                          .before = upTo == 0 ? std::nullopt : std::optional{upTo + 1},
                          .limit = {{500}}},
                         this,
                         [this, title = titleOf(source.title),
                          key = m_chat.draft()->conversation()](const Result<protocol::MessagePage>& page) {
                             if (!page)
                                 m_chat.report(page.error().message);
                             else if (key == m_chat.draft()->conversation())
                                 m_chat.draft()->appendQuoted(recap(title, *page));
                         });
}

} // namespace cere::ui
