#pragma once

#include "protocol/conversations.h"

/// Turns Codex's items into what a person reads.
namespace cere::codex {

/// One line about a tool item. Empty if the item is not a tool's.
QString toolSummary(const QJsonObject& item, const QString& project);
QString toolOutput(const QJsonObject& item, const QString& project);
protocol::State toolState(const QJsonObject& item);

QString changedFiles(const QJsonObject& item, const QString& project);
QString changesAsDiff(const QJsonObject& item, const QString& project);

} // namespace cere::codex
