#include "ui/chat/transcriptrows.h"

#include "base/text.h"
#include "ui/link/conversationstore.h"

namespace cere::ui {
namespace {

using protocol::Message;
using protocol::Role;
using protocol::State;

TranscriptRow rowOf(const Message& message, const markdown::Block& block) {
    static const std::array kinds{u"prose"_s, u"heading"_s, u"code"_s, u"table"_s, u"image"_s, u"rule"_s};
    TranscriptRow row{.messageId = message.id,
                      .kind = kinds.at(std::to_underlying(block.kind)),
                      .content = block.text,
                      .markup = block.markup,
                      .label = block.label,
                      .marker = block.marker,
                      .detail = block.wholeCode,
                      .cells = block.cells,
                      .columns = block.columns,
                      .level = block.level,
                      .indent = block.indent,
                      .quoted = block.quoted};
    if (block.kind == markdown::Block::Kind::Image) {
        // Only a web image can be asked for. Any other address is merely shown.
        const QUrl url{block.label};
        const bool loadable = markdown::isSafeLink(block.label) && !url.host().isEmpty();
        row.label = loadable ? url.host(QUrl::FullyEncoded) : text::elided(block.label, 200);
        row.detail = loadable ? url.toString(QUrl::FullyEncoded) : QString{};
    }
    return row;
}

} // namespace

QList<TranscriptRow> rowsOf(const Message& message) {
    const auto status = json::nameOf(message.state);
    QList<TranscriptRow> rows;
    switch (message.role) {
    case Role::User:
        for (const auto& piece : markdown::pieces(message.text.trimmed()))
            rows.append({.messageId = message.id, .kind = u"user"_s, .content = piece});
        break;
    case Role::Assistant:
        for (const auto& block : markdown::parse(message.text))
            rows.append(rowOf(message, block));
        if (message.state != State::Working && message.state != State::Completed) {
            rows.append({.messageId = message.id,
                         .kind = u"ending"_s,
                         .label = stateLabel(message.state),
                         .status = status,
                         .detail = text::abridged(message.detail, markdown::blockLimit)});
        }
        break;
    case Role::Reasoning:
        break;
    case Role::Subagent:
    case Role::Tool:
        rows.append({.messageId = message.id,
                     .kind = u"tool"_s,
                     .content = text::revealHidden(message.text.left(400).simplified()),
                     .label = stateLabel(message.state),
                     .status = status,
                     .detail = text::withoutControls(text::abridged(
                         (message.text + "\n\n"_L1 + message.detail).trimmed(), markdown::blockLimit))});
        break;
    case Role::Sources:
    case Role::Notice:
        rows.append({.messageId = message.id,
                     .kind = u"notice"_s,
                     .content = text::abridged(message.text, markdown::blockLimit)});
        break;
    }
    return rows;
}

} // namespace cere::ui
