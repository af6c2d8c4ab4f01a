#pragma once

#include "protocol/approvals.h"

namespace cere::protocol {

/// What `asker` wants, as a sentence without its full stop.
inline QString wishOf(ApprovalKind kind, const QString& asker) {
    switch (kind) {
    case ApprovalKind::Command:
        return QObject::tr("%1 wants to run a command").arg(asker);
    case ApprovalKind::FileChange:
        return QObject::tr("%1 wants to change files").arg(asker);
    case ApprovalKind::Network:
        return QObject::tr("%1 wants to use the network").arg(asker);
    case ApprovalKind::Input:
        return QObject::tr("%1 wants to type into a running command").arg(asker);
    case ApprovalKind::Question:
        return QObject::tr("%1 has a question").arg(asker);
    case ApprovalKind::Link:
        return QObject::tr("%1 asks you to open a link").arg(asker);
    case ApprovalKind::Tool:
        break;
    }
    return QObject::tr("%1 wants to use a tool").arg(asker);
}

/// A form's own words above its questions. Empty if its summary only repeats the first of them.
inline QString introductionOf(const Approval& form) {
    return !form.questions.isEmpty() && form.summary == form.questions.first().text ? QString{}
                                                                                    : form.summary;
}

} // namespace cere::protocol
