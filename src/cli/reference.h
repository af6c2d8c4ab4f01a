#pragma once

#include "cli/command.h"

/// Everything that is said about the commands, made from their declarations.
namespace cere::cli {

/// Its own, and those that every command takes.
QList<QCommandLineOption> optionsOf(const Command& command);
QString usageOf(const Command& command);

void printOverview(const QList<Command>& commands);
void printHelp(const Command& command);
/// The man page, in roff.
void printManual(const QList<Command>& commands);
/// What may stand in the place of the last of `typed`: on each line a word, a tab and what it is for.
void printCompletions(const QList<Command>& commands, const QStringList& typed);

} // namespace cere::cli
