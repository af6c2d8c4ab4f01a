#include "ui/transcript/transcriptrow.h"

#include "base/text.h"
#include "ui/link/conversationstore.h"
#include "ui/markdown/links.h"

#include <QLocale>

namespace cere::ui {
namespace {

using markdown::Block;
using protocol::Message;
using protocol::Role;
using protocol::State;

/// Half a frame.
constexpr auto parsingTime = 8ms;

QString gapBetween(const Block& above, const Block& block) {
    if (block.continues() && block.kind != Block::Kind::Table)
        return u"none"_s;
    if (block.kind == Block::Kind::Heading)
        return u"section"_s;
    const bool isItem = !block.marker.isEmpty() && above.indent > 0 && above.kind == Block::Kind::Prose;
    return isItem || above.kind == Block::Kind::Heading ? u"close"_s : u"normal"_s;
}

/// A web image gets its host and the address to ask for. Any other address is merely shown.
void describeImage(TranscriptRow& row) {
    const auto destination = markdown::destinationOf(row.block.label, {});
    const auto host = QUrl{destination.target}.host(QUrl::FullyEncoded);
    const bool loadable = destination.kind == markdown::Destination::Kind::Web && !host.isEmpty();
    row.label = loadable ? host : text::elided(row.block.label, 200);
    row.detail = loadable ? destination.target : QString{};
    row.block.text = text::elided(row.block.text, markdown::blockLength);
}

QVariantList describeSources(const QString& lines) {
    QVariantList sources;
    for (const auto& line : lines.split(u'\n')) {
        const auto url = line.section(u' ', 0, 0);
        const auto host = QUrl{url}.host(QUrl::FullyEncoded);
        if (!host.isEmpty() && url.startsWith("http"_L1)) {
            sources.append(QVariantMap{{u"url"_s, url},
                                       {u"shownUrl"_s, text::elided(url, 56)},
                                       {u"host"_s, host},
                                       {u"title"_s, line.section(u' ', 1)}});
        }
    }
    return sources;
}

} // namespace

QVariantMap describeAttachment(const protocol::Attachment& attachment) {
    const bool hasPicture = attachment.isImage() && !attachment.path.isEmpty();
    return {{u"id"_s, attachment.id},
            {u"name"_s, attachment.name},
            {u"size"_s,
             QLocale{}.formattedDataSize(attachment.size, attachment.size < qint64{1024} * 1024 ? 0 : 1)},
            {u"path"_s, attachment.path},
            {u"isImage"_s, attachment.isImage()},
            {u"picture"_s, hasPicture ? QUrl::fromLocalFile(attachment.path) : QUrl{}}};
}

bool MessageRows::update(const Message& message, const QString& shown) {
    const auto status = json::nameOf(message.state);
    m_before.clear();
    m_after.clear();
    m_plain.clear();
    if (message.role == Role::Assistant) {
        if (message.state != State::Working && message.state != State::Completed) {
            m_after.append({.kind = u"ending"_s,
                            .label = stateLabel(message.state),
                            .detail = text::abridged(message.detail, markdown::blockLength),
                            .status = status});
        }
        return m_document.update(message.state == State::Working ? shown : shown + u'\n',
                                 QDeadlineTimer{parsingTime});
    }
    if (message.role == Role::User) {
        m_kind = u"user"_s;
        QVariantList files;
        for (const auto& attachment : message.attachments)
            files.append(describeAttachment(attachment));
        if (!files.isEmpty())
            m_before.append({.kind = u"files"_s, .files = files});
        if (!text::isBlank(shown))
            m_plain = markdown::plain(shown.trimmed());
    } else if (message.role == Role::Reasoning) {
        m_kind = u"thought"_s;
        m_before.append({.kind = u"reasoning"_s, .status = status, .goesOn = unfolded});
        if (unfolded)
            m_plain = markdown::plain(shown.trimmed(), Block::Kind::Prose, markdown::Muted);
    } else if (message.role == Role::Sources) {
        m_before.append({.kind = u"sources"_s, .files = describeSources(shown)});
    } else {
        m_before.append({.kind = u"notice"_s, .label = text::abridged(shown, markdown::blockLength)});
    }
    return true;
}

TranscriptRow MessageRows::row(qsizetype index) const {
    static const std::array kinds{u"prose"_s, u"prose"_s, u"code"_s, u"table"_s, u"image"_s, u"rule"_s};
    const auto& all = blocks();
    const auto at = index - m_before.size();
    if (at < 0 || at >= all.size()) {
        auto row = at < 0 ? m_before[index] : m_after[at - all.size()];
        row.gap = u"normal"_s;
        return row;
    }
    TranscriptRow row{.kind = m_kind.isEmpty() ? kinds.at(std::to_underlying(all[at].kind)) : m_kind,
                      .gap = at == 0 ? u"close"_s : gapBetween(all[at - 1], all[at]),
                      .block = all[at],
                      .goesOn = at + 1 < all.size() && all[at + 1].continues()};
    if (row.block.kind == Block::Kind::Image)
        describeImage(row);
    return row;
}

TranscriptRow stepsRow(const QList<const Message*>& steps) {
    const auto running = std::ranges::find(steps.rbegin(), steps.rend(), State::Working, &Message::state);
    const auto* shown = running == steps.rend() ? steps.last() : *running;
    return {.kind = u"steps"_s,
            .label = text::revealHidden(shown->text.left(200).simplified()),
            .detail = steps.size() > 1 ? QObject::tr("%1 steps").arg(steps.size()) : QString{},
            .status = json::nameOf(shown->state)};
}

} // namespace cere::ui
