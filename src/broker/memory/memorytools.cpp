#include "broker/memory/memorytools.h"

#include "base/text.h"
#include "broker/memory/forgetter.h"
#include "broker/memory/recaller.h"
#include "broker/memory/store/observations.h"
#include "broker/tools/registry/toolregistry.h"
#include "protocol/citations.h"

namespace cere::memory {
namespace {

// A summary is kept in the action log, which forgetting does not reach. So none has any of memory's text.
constexpr auto searchSummary = "Search project memory"_L1;
constexpr auto saveSummary = "Save a note to project memory"_L1;
constexpr auto forgetSummary = "Forget something in project memory"_L1;

struct SearchArguments {
    json::Text<1, 2000> query;
    std::optional<json::Int<1, 20>> limit;
};
BOOST_DESCRIBE_STRUCT(SearchArguments, (), (query, limit))

struct SaveArguments {
    json::Text<1, 4000> text;
};
BOOST_DESCRIBE_STRUCT(SaveArguments, (), (text))

struct ForgetArguments {
    json::Text<1, 100> id;
};
BOOST_DESCRIBE_STRUCT(ForgetArguments, (), (id))

ToolTask searchMemory(Recaller* recaller, SearchArguments arguments, ToolCall call) {
    const auto context = co_await recaller->supply(
        call.actor.conversation, call.actor.destination,
        {.text = arguments.query.value, .limit = arguments.limit ? arguments.limit->value : 8});
    if (!context)
        co_return fail(context.error());
    co_return ToolOutput{.text = context->text.isEmpty() ? u"Memory has nothing on that."_s : context->text};
}

ToolTask saveToMemory(Vault* vault, const Recaller* recaller, SaveArguments arguments, ToolCall call) {
    const auto& conversation = call.actor.conversation;
    const Observation note{.role = protocol::SourceRole::Assistant,
                           .text = arguments.text.value,
                           .speaker = conversation.provider,
                           .source = conversation.id,
                           .turn = recaller->turnOf(conversation.id)};
    const auto saved = co_await vault->write<protocol::MemoryItem>(
        [project = conversation.project, note](Store& store) { return saveNote(store.db, project, note); });
    if (!saved)
        co_return fail(saved.error());
    co_return ToolOutput{.text = u"Saved as %1."_s.arg(citations::marker(saved->id))};
}

ToolTask forgetInMemory(Forgetter* forgetter, protocol::MemoryTargets targets) {
    const auto erasure = co_await forgetter->forget(targets);
    if (!erasure)
        co_return fail(erasure.error());
    co_return ToolOutput{.text = u"It is forgotten. Do not repeat it."_s};
}

Task<Result<Plan>> planForgetting(Forgetter* forgetter, ForgetArguments arguments, ToolCall call) {
    const auto id = citations::idsIn(arguments.id.value).value(0, text::normalisedId(arguments.id.value));
    const protocol::MemoryTargets targets{.project = call.actor.conversation.project, .ids = {id}};
    const auto preview = co_await forgetter->preview(targets);
    const auto items = preview.value_or(protocol::ForgetPreview{}).items;
    const auto named = std::ranges::find(items, id, &protocol::MemoryItem::id);
    if (named == items.end() || (named->localOnly && !call.actor.destination.local))
        co_return fail(ErrorCode::NotFound, u"Memory has nothing with that id. memory_search gives ids."_s);
    QStringList lines;
    for (const auto& item : items)
        lines.append(u"• "_s + text::elided(item.text.simplified(), 300));
    co_return Plan{.review = {.summary = forgetSummary, .detail = lines.join(u'\n')},
                   .run = std::bind_front(forgetInMemory, forgetter, targets)};
}

} // namespace

void addMemoryTools(ToolRegistry& tools, Vault& vault, Recaller& recaller, Forgetter& forgetter) {
    const auto spec = [&](const char* name, const char* description, protocol::Risk risk, bool readsOnly) {
        return ToolSpec{.name = name,
                        .description = description,
                        .category = protocol::Category::Memory,
                        .risk = risk,
                        .readsOnly = readsOnly,
                        .callsPerTurn = 20,
                        .offered = [&recaller](const Actor& actor) {
                            return recaller.serves(actor.conversation, actor.destination);
                        }};
    };
    tools.add<SearchArguments>(
        spec("memory_search",
             "Searches this project's memory: notes, facts and earlier conversations with any assistant. "
             "`query` is a "
             "question or keywords, and may name an identifier, a path or a date.",
             protocol::Risk::Routine, true),
        [](const SearchArguments&) { return QString{searchSummary}; },
        std::bind_front(searchMemory, &recaller));
    tools.add<SaveArguments>(
        spec("memory_save",
             "Saves a lasting decision, constraint or finding to this project's memory. `text` must make "
             "sense by "
             "itself. It is recorded as an assistant's note, not as the user's word.",
             protocol::Risk::Routine, false),
        [](const SaveArguments&) { return QString{saveSummary}; },
        std::bind_front(saveToMemory, &vault, &recaller));
    tools.addPlanned<ForgetArguments>(spec("memory_forget",
                                           "Erases one item from this project's memory for good, when the "
                                           "user asks for that. `id` is from its "
                                           "[evidence:ID] marker.",
                                           protocol::Risk::Reviewed, false),
                                      std::bind_front(planForgetting, &forgetter));
}

bool isMemoryTool(const QString& summary) {
    return summary == searchSummary || summary == saveSummary || summary == forgetSummary;
}

} // namespace cere::memory
