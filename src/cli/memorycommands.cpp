#include "base/paths.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/console.h"
#include "protocol/memoryfacts.h"

#include <QTemporaryFile>

namespace cere::cli {
namespace {

/// For what takes as long as the memory is large.
template <class Params, class Reply>
Task<Result<Reply>> callMemory(Invocation* invocation, rpc::Method<Params, Reply> method,
                               std::type_identity_t<Params> params = {}) {
    if (const auto connected = co_await invocation->broker().connectOrStart(); !connected)
        co_return fail(connected.error());
    co_return co_await invocation->broker().callPatiently(method, std::move(params));
}

QString counted(qint64 count, const QString& thing) {
    return u"%1 %2%3"_s.arg(QString::number(count), thing, count == 1 ? u""_s : u"s"_s);
}

QString memoryWords(const Invocation* invocation) {
    return invocation->words().sliced(1).join(u' ');
}

template <qint64 Most>
Result<std::optional<json::Int<1, Most>>> limitOf(const Invocation* invocation) {
    if (!invocation->has(u"limit"_s))
        return std::nullopt;
    const auto limit = invocation->value(u"limit"_s).toLongLong();
    if (limit < 1 || limit > Most)
        return fail(ErrorCode::InvalidParams, u"--limit takes a whole number from 1 to %1."_s.arg(Most));
    return json::Int<1, Most>{limit};
}

QString memoryEntry(const protocol::MemoryItem& item) {
    QStringList about{item.id,
                      QDateTime::fromMSecsSinceEpoch(item.time).date().toString(Qt::ISODate),
                      item.kind == protocol::MemoryKind::Passage ? json::nameOf(item.role)
                                                                 : json::nameOf(item.kind),
                      item.speaker,
                      item.source,
                      item.branch,
                      item.localOnly ? u"local only"_s : QString{},
                      item.disputed ? u"disputed"_s : QString{},
                      item.outdated ? u"since corrected"_s : QString{}};
    about.removeAll(QString{});
    return about.join("  "_L1) + QString{u'\n' + text::abridged(item.text, 2000)}.replace(u'\n', "\n    "_L1);
}

void printMemoryItems(const Invocation* invocation, const QList<protocol::MemoryItem>& items,
                      const QString& ifNone) {
    if (invocation->wantsJson()) {
        console::printJson(json::write(items));
        return;
    }
    if (items.isEmpty())
        console::remark(ifNone);
    for (const auto& item : items)
        console::printLine(memoryEntry(item));
}

template <class Reply, class Describe>
Result<void> printOutcome(const Invocation* invocation, const Result<Reply>& reply, Describe describe) {
    if (!reply)
        return fail(reply.error());
    if (invocation->wantsJson())
        console::printJson(json::write(*reply));
    else
        console::printLine(describe(*reply));
    return {};
}

Outcome addToMemory(Invocation* invocation) {
    const auto note = invocation->words().size() > 1
                          ? memoryWords(invocation)
                          : console::readPipedText(qsizetype{4} * protocol::longestMemoryText);
    if (!note)
        co_return fail(note.error());
    if (text::isBlank(*note))
        co_return fail(ErrorCode::InvalidParams,
                       u"The note is empty. Use `cere memory add TEXT`, or pipe it in."_s);
    const auto saved = co_await callMemory(
        invocation, protocol::addNote,
        {.project = QDir::currentPath(), .text = {*note}, .localOnly = invocation->has(u"local"_s)});
    co_return printOutcome(invocation, saved, [](const protocol::MemoryItem& item) { return item.id; });
}

Outcome recallFromMemory(Invocation* invocation) {
    const auto limit = limitOf<200>(invocation);
    if (!limit)
        co_return fail(limit.error());
    if (text::isBlank(memoryWords(invocation)))
        co_return fail(ErrorCode::InvalidParams, u"Say what to recall: `cere memory recall TEXT`."_s);
    const auto recalled = co_await callMemory(
        invocation, protocol::recallMemory,
        {.project = QDir::currentPath(), .text = {memoryWords(invocation)}, .limit = *limit});
    if (!recalled)
        co_return fail(recalled.error());
    if (recalled->degraded)
        console::remark(u"Recall is degraded. "_s + recalled->unavailable.join(u' '));
    printMemoryItems(invocation, recalled->items, u"This project's memory has nothing on that."_s);
    co_return {};
}

Outcome listMemoryItems(Invocation* invocation) {
    const auto limit = limitOf<1000>(invocation);
    const auto page = limit ? co_await callMemory(invocation, protocol::listMemory,
                                                  {.project = QDir::currentPath(), .limit = *limit})
                            : fail(limit.error());
    if (!page)
        co_return fail(page.error());
    printMemoryItems(invocation, page->items, u"This project's memory is empty."_s);
    if (page->more)
        console::remark(u"There is more. Raise --limit, or use `cere memory export`."_s);
    co_return {};
}

Outcome listFacts(Invocation* invocation) {
    const auto graph =
        co_await callMemory(invocation, protocol::memoryGraph,
                            {.project = QDir::currentPath(), .about = memoryWords(invocation)});
    if (!graph)
        co_return fail(graph.error());
    QList<QStringList> rows;
    for (const auto& fact : graph->facts)
        rows.append({fact.id, json::nameOf(fact.status), fact.text});
    if (invocation->wantsJson())
        console::printJson(json::write(graph->facts));
    else if (rows.isEmpty())
        console::remark(u"There are no such facts."_s);
    else
        console::printTable(rows);
    co_return {};
}

protocol::MemoryTargets memoryTargets(const Invocation* invocation) {
    return {.project = QDir::currentPath(),
            .ids = invocation->words().sliced(1),
            .all = invocation->has(u"all"_s)};
}

Outcome confirmForgetting(Invocation* invocation) {
    const auto preview =
        co_await callMemory(invocation, protocol::previewForgetting, memoryTargets(invocation));
    if (!preview)
        co_return fail(preview.error());
    for (const auto& item : preview->items)
        console::remark(memoryEntry(item));
    const auto what =
        u"%1 and %2"_s.arg(counted(preview->passages, u"passage"_s), counted(preview->facts, u"fact"_s));
    if (!console::isInteractive())
        co_return fail(ErrorCode::Cancelled,
                       u"That would forget %1, in the chat history too. Add --yes to do it."_s.arg(what));
    console::prompt(u"Forget %1 for good, in the chat history too?"_s.arg(what));
    co_return console::readYes() ? Result<void>{} : fail(ErrorCode::Cancelled, u"Nothing was forgotten."_s);
}

Outcome forgetInProject(Invocation* invocation) {
    if (!invocation->has(u"yes"_s)) {
        if (const auto confirmed = co_await confirmForgetting(invocation); !confirmed)
            co_return confirmed;
    }
    auto erasure = co_await callMemory(invocation, protocol::forgetMemory, memoryTargets(invocation));
    if (erasure && invocation->has(u"wait"_s))
        erasure = co_await callMemory(invocation, protocol::awaitPurge, {.id = erasure->id});
    co_return printOutcome(invocation, erasure, [](const protocol::Erasure& done) {
        return u"Forgot %1. %2%3"_s.arg(
            counted(done.records, u"record"_s),
            done.purged ? u"The text is purged from Cere's files."_s
                        : u"The purge is under way; `cere memory status` shows it."_s,
            done.waitingFor.isEmpty() ? QString{}
                                      : u" Still to acknowledge: %1."_s.arg(done.waitingFor.join(", "_L1)));
    });
}

Outcome keepLocalInProject(Invocation* invocation) {
    co_return printOutcome(
        invocation, co_await callMemory(invocation, protocol::keepMemoryLocal, memoryTargets(invocation)),
        [](rpc::Nothing) { return u"It is kept local from now on."_s; });
}

Outcome importIntoMemory(Invocation* invocation) {
    const auto name = invocation->word(1);
    auto path = QFileInfo{name}.canonicalFilePath();
    // The broker cannot read this program's pipes.
    QTemporaryFile copy{paths::runtimeDirectory() + "/import-XXXXXX"_L1};
    if (QFile input{name == "-"_L1 ? u"/dev/stdin"_s : name}; name == "-"_L1 || !QFileInfo{path}.isFile()) {
        if (!input.open(QIODevice::ReadOnly))
            co_return fail(ErrorCode::NotFound,
                           u"Cere could not read %1: %2."_s.arg(name, input.errorString()));
        bool copied = paths::makePrivateDirectory(paths::runtimeDirectory()) && copy.open();
        for (QByteArray chunk; copied && !(chunk = input.read(1 << 20)).isEmpty();)
            copied = copy.write(chunk) == chunk.size();
        if (!copied || !copy.flush())
            co_return fail(ErrorCode::Storage,
                           u"Cere could not hold the piped rows: %1."_s.arg(copy.errorString()));
        path = copy.fileName();
    }
    const auto count = co_await callMemory(
        invocation, protocol::importMemory,
        {.project = QDir::currentPath(), .path = path, .localOnly = invocation->has(u"local"_s)});
    co_return printOutcome(invocation, count, [](const protocol::MemoryCount& done) {
        return u"Imported %1.%2"_s.arg(counted(done.rows, u"row"_s),
                                       done.skipped > 0 ? u" Memory already had %1."_s.arg(done.skipped)
                                                        : QString{});
    });
}

Outcome exportFromMemory(Invocation* invocation) {
    const auto path = QFileInfo{invocation->word(1)}.absoluteFilePath();
    const auto count = co_await callMemory(invocation, protocol::exportMemory,
                                           {.project = QDir::currentPath(), .path = path});
    co_return printOutcome(invocation, count, [](const protocol::MemoryCount& done) {
        return u"Exported %1. Forgetting does not reach that file."_s.arg(counted(done.rows, u"row"_s));
    });
}

Outcome reindexAllMemory(Invocation* invocation) {
    co_return printOutcome(
        invocation, co_await callMemory(invocation, protocol::reindexMemory),
        [](rpc::Nothing) { return u"Reindexing has begun; `cere memory status` shows it."_s; });
}

Outcome printMemoryStatus(Invocation* invocation) {
    const auto status =
        co_await callMemory(invocation, protocol::memoryStatus, {.project = QDir::currentPath()});
    if (!status)
        co_return fail(status.error());
    if (invocation->wantsJson()) {
        console::printJson(json::write(*status));
        co_return {};
    }
    QList<QStringList> rows{{u"Memory"_s, status->enabled
                                              ? u"On."_s
                                              : u"Off. `cere config set memory.enabled true` turns it on."_s},
                            {u"This project"_s, u"%1, %2, %3."_s.arg(counted(status->notes, u"note"_s),
                                                                     counted(status->passages, u"passage"_s),
                                                                     counted(status->facts, u"fact"_s))}};
    for (const auto& service : status->services)
        rows.append({service.name, service.state});
    for (const auto& erasure : status->erasures) {
        if (!erasure.purged || !erasure.waitingFor.isEmpty()) {
            rows.append(
                {u"Forgetting"_s, u"%1: suppressed, and waiting for %2."_s.arg(
                                      counted(erasure.records, u"record"_s),
                                      erasure.purged ? erasure.waitingFor.join(", "_L1) : u"the purge"_s)});
        }
    }
    console::printTable(rows);
    co_return {};
}

struct MemoryAction {
    QString name;
    QString arguments;
    QString summary;
    qsizetype minWords = 0;
    qsizetype maxWords = 0;
    Outcome (*run)(Invocation*) = nullptr;
};

QList<MemoryAction> memoryActions() {
    return {
        {u"add"_s, u"TEXT"_s, u"Save a note"_s, 0, anyNumber, addToMemory},
        {u"recall"_s, u"TEXT"_s, u"What memory has on a topic, best first"_s, 1, anyNumber, recallFromMemory},
        {u"list"_s, {}, u"The newest notes and passages"_s, 0, 0, listMemoryItems},
        {u"facts"_s, u"[TEXT]"_s, u"The facts that hold now, and those that wait for review"_s, 0, anyNumber,
         listFacts},
        {u"forget"_s, u"ID..."_s, u"Erase records, imported rows or conversations"_s, 1, anyNumber,
         forgetInProject},
        {u"keep-local"_s, u"ID..."_s, u"Keep them from agents and cloud models"_s, 1, anyNumber,
         keepLocalInProject},
        {u"import"_s, u"FILE"_s, u"Take in lines of {id, speaker, time, text}; - is standard input"_s, 1, 1,
         importIntoMemory},
        {u"export"_s, u"FILE"_s, u"Write a file that import reads"_s, 1, 1, exportFromMemory},
        {u"reindex"_s, {}, u"Rebuild the indexes and projections"_s, 0, 0, reindexAllMemory},
        {u"status"_s, {}, u"Counts, models and purges"_s, 0, 0, printMemoryStatus}};
}

Outcome runMemoryAction(Invocation* invocation) {
    const auto actions = memoryActions();
    const auto name = invocation->words().isEmpty() ? u"status"_s : invocation->word(0).toLower();
    const auto action = std::ranges::find(actions, name, &MemoryAction::name);
    if (action == actions.end())
        co_return fail(ErrorCode::InvalidParams,
                       u"There is no `cere memory %1`. `cere memory --help` lists the actions."_s.arg(name));
    const auto words = std::max<qsizetype>(invocation->words().size() - 1, 0);
    const bool takesAll = action->arguments == "ID..."_L1 && invocation->has(u"all"_s);
    if (takesAll ? words > 0 : words < action->minWords || words > action->maxWords)
        co_return fail(ErrorCode::InvalidParams,
                       u"Usage: cere memory %1 %2"_s.arg(name, takesAll ? u"--all"_s : action->arguments));
    co_return co_await action->run(invocation);
}

} // namespace

QList<Command> memoryCommands() {
    QString details;
    for (const auto& action : memoryActions())
        details += u"\n  cere memory "_s + (action.name + u' ' + action.arguments).leftJustified(18) +
                   action.summary;
    return {{.name = u"memory"_s,
             .arguments = u"ACTION [ARGUMENTS]"_s,
             .summary = u"Add to, search or erase this project's memory."_s,
             .details = details,
             .options = {{u"limit"_s, u"How many items to give."_s, u"N"_s},
                         {u"local"_s, u"Keep the note or the import from agents and cloud models."_s},
                         {u"all"_s, u"In place of ids: everything in this project."_s},
                         {u"yes"_s, u"Forget without a preview."_s},
                         {u"wait"_s, u"Return once the forgotten text is purged from Cere's files."_s}},
             .maxWords = anyNumber,
             .run = runMemoryAction}};
}

} // namespace cere::cli
