#include "broker/memory/memory.h"

#include "base/text.h"
#include "broker/memory/store/claims.h"
#include "broker/memory/store/supplies.h"
#include "broker/memory/store/transfer.h"
#include "protocol/rpc/server.h"

namespace cere {
namespace {

/// A folder that is gone keeps its memory, so that it can still be exported or forgotten.
template <class Params>
Params inItsProject(Params params) {
    const auto resolved = QFileInfo{params.project}.canonicalFilePath();
    params.project = resolved.isEmpty() ? QDir::cleanPath(params.project) : resolved;
    return params;
}

/// Like `Vault::write()`, for what adds to memory.
template <class T>
Task<Result<T>> addWhileEnabled(memory::Vault* vault, std::function<Result<T>(memory::Store&)> job) {
    if (const auto enabled = vault->checkEnabled(); !enabled)
        co_return fail(enabled.error());
    co_return co_await vault->write<T>(job);
}

Result<void> keepTargetsLocal(const memory::Change& change, const protocol::MemoryTargets& targets) {
    const auto records = memory::findTargets(change.db, targets);
    if (!records)
        return fail(records.error());
    memory::keepLocal(change.db, records->observations.values());
    return {};
}

Result<void> review(memory::Store& store, const protocol::RulingParams& params) {
    return memory::commit(store.db, "review", [&](const memory::Change& change) {
        const auto ruled = memory::applyRuling(change, params);
        return ruled && params.ruling == protocol::Ruling::ConfirmLocally
                   ? keepTargetsLocal(change, {.project = params.project, .ids = {params.fact}})
                   : ruled;
    });
}

} // namespace

void Memory::serve(rpc::Server& server) {
    using namespace protocol;
    using memory::Store;
    const auto add = [&]<class Params, class Reply>(rpc::Method<Params, Reply> method, auto handler) {
        server.add(method, [handler](const Params& params) { return handler(inItsProject(params)); });
    };

    add(addNote, [this](const NoteParams& params) {
        return addWhileEnabled<MemoryItem>(&m_vault, [params](Store& store) {
            return memory::saveNote(
                store.db, params.project,
                {.text = params.text.value, .localOnly = params.localOnly.value_or(false)});
        });
    });
    add(importMemory, [this](const MemoryFile& file) {
        return addWhileEnabled<MemoryCount>(&m_vault, [file](Store& store) {
            const auto count = memory::importFile(store.db, file, store.closing);
            if (count && count->skipped > 0)
                store.library.clear(); // A row that was known may have become local-only.
            if (count)
                store.library.passagesOf(store.db, memory::findScope(store.db, file.project));
            return count;
        });
    });
    add(exportMemory, [this](const MemoryFile& file) {
        return m_vault.run<MemoryCount>([file](Store& store) { return memory::exportFile(store.db, file); });
    });
    add(recallMemory, [this](const RecallParams& params) {
        return m_recaller.recall({.project = params.project,
                                  .text = params.text.value,
                                  .limit = params.limit ? params.limit->value : 10});
    });
    add(listMemory, [this](const MemoryListParams& params) {
        return m_vault.run<MemoryPage>(
            [params](Store& store) { return memory::listObservations(store.db, params); });
    });
    add(keepMemoryLocal, [this](const MemoryTargets& targets) {
        return restrict([targets](Store& store) {
            return memory::commit(store.db, "policy", [&](const memory::Change& change) {
                return keepTargetsLocal(change, targets);
            });
        });
    });
    add(previewForgetting, std::bind_front(&memory::Forgetter::preview, &m_forgetter));
    add(forgetMemory, std::bind_front(&memory::Forgetter::forget, &m_forgetter));
    add(memoryStatus, std::bind_front(&Memory::status, this));
    server.add(awaitPurge,
               [this](const MemoryRef& ref) { return m_purger.awaitPurge(text::normalisedId(ref.id)); });
    server.add(reindexMemory, [this] { return reindex(); });
    server.add(replyEvidence, [this](const ReplyRef& reply) {
        return m_vault.run<QList<Evidence>>(
            [reply](Store& store) { return memory::evidenceOf(store.db, reply); });
    });

    add(memoryGraph, [this](const GraphQuery& query) {
        return m_vault.run<MemoryGraph>([query](Store& store) { return memory::graphOf(store.db, query); });
    });
    add(stateFact, [this](const StateParams& params) {
        return addWhileEnabled<MemoryRef>(
            &m_vault, [params](Store& store) { return memory::saveFact(store.db, params); });
    });
    add(ruleOnFact, [this](const RulingParams& params) {
        const auto job = [params](Store& store) { return review(store, params); };
        return params.ruling == Ruling::ConfirmLocally ? restrict(job) : m_vault.write<void>(job);
    });
    add(decideIdentity, [this](const IdentityParams& params) {
        return m_vault.write<MemoryRef>(
            [params](Store& store) { return memory::recordIdentity(store.db, params); });
    });
    server.add(revertIdentity, [this](const MemoryRef& ref) {
        return m_vault.write<void>([ref](Store& store) { return memory::undoIdentity(store.db, ref.id); });
    });
    server.add(proposeFacts, [this](const ReplyRef& ref) { return m_recorder.propose(ref); });
    server.forward(memoryChanged, this, &Memory::changed);
}

} // namespace cere
