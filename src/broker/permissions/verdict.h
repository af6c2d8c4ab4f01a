#pragma once

#include "protocol/approvals.h"

namespace cere {

/// How a request to the user ended.
struct Verdict {
    protocol::Decision decision = protocol::Decision::Withdrawn;
    QHash<QString, QStringList> answers; ///< A form's checked answers, by question. A skipped one is absent.

    bool allowed() const { return decision == protocol::Decision::Allowed; }
};

} // namespace cere
