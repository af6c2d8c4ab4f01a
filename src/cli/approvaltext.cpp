#include "cli/approvaltext.h"

namespace cere::cli {
namespace {

/// The margin keeps a provider's text from passing for one of Cere's own lines.
QString quotedLines(QString text) {
    if (text.endsWith(u'\n'))
        text.chop(1);
    return text.isEmpty() ? text : u"\n  │ "_s + text.replace(u'\n', u"\n  │ "_s);
}

} // namespace

QString describe(const protocol::Approval& approval) {
    using enum protocol::ApprovalKind;
    const auto wish = approval.kind == Command      ? u"run a command"_s
                      : approval.kind == FileChange ? u"change files"_s
                                                    : u"use a tool"_s;
    auto text = u"Approval %1: %2 wants to %3\n  Conversation %4: %5\n  Project %6"_s.arg(
        approval.id, approval.provider, wish, approval.conversation, approval.title, approval.project);
    if (!approval.reason.isEmpty())
        text += u"\n  It says: "_s + approval.reason.simplified();
    return text + quotedLines(approval.summary) + quotedLines(approval.detail);
}

} // namespace cere::cli
