#pragma once

#include "broker/providers/agents/elicitation.h"

/// Turns Codex's requests into what the user is asked, and the answers back.
namespace cere::codex {

struct Request {
    std::optional<ApprovalRequest> shown; ///< Nothing if the request does not say what it would do.
    std::function<QJsonObject(const Verdict&)> resultFor;
};

/// Nothing for a method that Cere does not know. `item` is the one that the request names.
std::optional<Request> requestFrom(const QString& method, const QJsonObject& params, const QJsonObject& item,
                                   const QString& project);
/// Nothing unless the request is an MCP server's own form or link.
std::optional<Elicitation> elicitationIn(const QString& method, const QJsonObject& params);

/// The form for a message that carries questions.
ApprovalRequest passingQuestions(const QJsonObject& item);
QString answersAsText(const ApprovalRequest& form, const Verdict& verdict);

} // namespace cere::codex
