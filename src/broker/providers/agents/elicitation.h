#pragma once

#include "broker/providers/turnsink.h"

namespace cere {

/// An MCP server's request for a form to be filled in, or for a link to be opened.
struct Elicitation {
    QString server;
    QString mode;
    QString message;
    QJsonObject schema;
    QString url;
};

/// Fails, with a phrase that names it, for anything that Cere cannot show faithfully.
Result<ApprovalRequest> requestFor(const Elicitation& elicitation);
/// The action and the typed content.
QJsonObject elicitationResult(const ApprovalRequest& request, const Verdict& verdict);

} // namespace cere
