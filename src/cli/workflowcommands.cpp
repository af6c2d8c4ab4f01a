#include "cli/reviewing.h"
#include "protocol/workflows.h"

namespace cere::cli {
namespace {

const auto capsuleForms =
    u"\n  cere capsule show [--revision N]"
    "\n  cere capsule set --goal|--decisions|--constraints|--next TEXT [--revision N]"
    "\n  cere capsule resume   Prints the draft of a message\n  cere capsule remove --yes"_s;
const auto recipeForms = u"\n  cere recipe list\n  cere recipe preview NAME [INPUT=VALUE...]"
                         "\n  cere recipe run NAME [INPUT=VALUE...] --yes"_s;

void printCapsule(const protocol::Capsule& capsule) {
    if (capsule.revision == 0) {
        console::remark(u"This folder has no capsule. Start one with `cere capsule set --goal TEXT`."_s);
        return;
    }
    console::printLine(u"Revision %1\n\n%2"_s.arg(QString::number(capsule.revision),
                                                  protocol::resumption(capsule).section("\n\n"_L1, 1)));
}

/// Gives whether any part was named.
bool editCapsule(const Invocation* invocation, protocol::Capsule& capsule) {
    bool edited = false;
    for (const auto& [option, part] : {std::pair{u"goal"_s, &capsule.goal},
                                       {u"decisions"_s, &capsule.decisions},
                                       {u"constraints"_s, &capsule.constraints},
                                       {u"next"_s, &capsule.nextSteps}}) {
        if (invocation->has(option)) {
            part->value = invocation->value(option);
            edited = true;
        }
    }
    return edited;
}

Outcome controlCapsule(Invocation* invocation) {
    const auto action = invocation->words().value(0, u"show"_s).toLower();
    protocol::CapsuleRef ref{.project = QDir::currentPath()};
    if (invocation->has(u"revision"_s))
        ref.revision = invocation->value(u"revision"_s).toLongLong();
    if (action == "remove"_L1) {
        if (const auto agreed = confirmFirst(invocation, u"Delete every revision of this capsule?"_s);
            !agreed)
            co_return agreed;
        co_return present(invocation, co_await invocation->call(protocol::removeCapsule, ref));
    }
    auto capsule = co_await invocation->call(protocol::getCapsule, ref);
    if (!capsule || action == "show"_L1)
        co_return present(invocation, capsule, printCapsule);
    if (action == "resume"_L1 && capsule->revision == 0)
        co_return fail(ErrorCode::NotFound, u"This folder has no capsule."_s);
    if (action == "resume"_L1)
        co_return present(invocation, Result<QString>{protocol::resumption(*capsule)}, console::printLine);
    if (action != "set"_L1 || !editCapsule(invocation, *capsule))
        co_return misuse(capsuleForms);
    co_return present(invocation, co_await invocation->call(protocol::saveCapsule, *capsule), printCapsule);
}

void printRecipes(const QList<protocol::WorkRecipe>& recipes) {
    QList<QStringList> rows;
    for (const auto& recipe : recipes) {
        QStringList inputs;
        for (const auto& input : recipe.inputs) {
            const auto value =
                input.choices.isEmpty() ? json::nameOf(input.type).toUpper() : input.choices.join(u'|');
            inputs.append((input.required ? u"%1=%2"_s : u"[%1=%2]"_s).arg(input.name, value));
        }
        rows.append({recipe.id, recipe.title, inputs.join(u' ')});
    }
    console::printTable(rows);
}

protocol::RecipeOrder recipeOrderFrom(const Invocation* invocation) {
    QJsonObject inputs;
    for (const auto& word : invocation->words().mid(2))
        inputs.insert(word.section(u'=', 0, 0).trimmed().toLower(), word.section(u'=', 1));
    protocol::RecipeOrder order{
        .recipe = invocation->word(1), .project = QDir::currentPath(), .inputs = inputs};
    if (invocation->has(u"seconds"_s))
        order.seconds = {invocation->value(u"seconds"_s).toLongLong()};
    return order;
}

Outcome controlRecipes(Invocation* invocation) {
    const auto action = invocation->words().value(0, u"list"_s).toLower();
    if (action == "list"_L1)
        co_return present(invocation, co_await invocation->call(protocol::listRecipes), printRecipes);
    if (action != "preview"_L1 && action != "run"_L1)
        co_return misuse(recipeForms);
    auto order = recipeOrderFrom(invocation);
    const auto preview = co_await invocation->call(protocol::previewRecipe, order);
    if (action == "preview"_L1)
        co_return present(invocation, preview, [](const auto& shown) { console::printLine(shown.text); });
    if (const auto agreed = confirmPreview(invocation, preview, u"Send this?"_s); !agreed)
        co_return agreed;
    order.review = preview->review;
    order.conversation = invocation->value(u"in"_s);
    if (!invocation->has(u"in"_s)) {
        protocol::CreateParams params{.project = order.project, .trust = invocation->has(u"trust"_s)};
        if (invocation->has(u"provider"_s))
            params.provider = {invocation->value(u"provider"_s)};
        const auto made = co_await invocation->call(protocol::createConversation, params);
        if (!made)
            co_return fail(made.error());
        order.conversation = made->id;
    }
    co_return present(
        invocation, co_await invocation->call(protocol::runRecipe, order), [](const auto& sent) {
            console::printLine(
                u"Sent. `cere show %1` follows it, and `cere result %1` says how it went."_s.arg(
                    sent.conversation));
        });
}

void printTurnResult(const protocol::TurnResult& result) {
    console::print(result.output);
    QList<QStringList> rows{{u"Provider"_s, json::nameOf(result.state)},
                            {u"Checks"_s, json::nameOf(result.verification)}};
    for (const auto& run : result.checks)
        rows.append({u"Check"_s, u"%1 exited with %2"_s.arg(run.script, QString::number(run.exitCode))});
    for (const auto& file :
         result.files + (result.moreFiles ? QStringList{u"and perhaps more"_s} : QStringList{}))
        rows.append({u"Written"_s, file});
    for (const auto& message : result.evidence)
        rows.append({message.role == protocol::Role::Tool ? u"Tool"_s : u"Reply"_s, message.text});
    console::printTable(rows);
}

Outcome showTurnResult(Invocation* invocation) {
    if (!invocation->has(u"check"_s))
        co_return present(invocation, co_await invocation->call(protocol::getResult, {invocation->word(0)}),
                          printTurnResult);
    protocol::CheckOrder order{.conversation = invocation->word(0), .script = invocation->value(u"check"_s)};
    const auto preview = co_await invocation->call(protocol::previewCheck, order);
    if (const auto agreed = confirmPreview(invocation, preview, u"Run this?"_s); !agreed)
        co_return agreed;
    order.review = preview->review;
    const auto result = co_await invocation->broker().callPatiently(protocol::runCheck, order);
    const auto shown = present(invocation, result, printTurnResult);
    if (result && result->checks.value(result->checks.size() - 1).exitCode != 0)
        co_return fail(ErrorCode::Unavailable, u"The check failed."_s);
    co_return shown;
}

} // namespace

QList<Command> workflowCommands() {
    return {
        {.name = u"capsule"_s,
         .arguments = u"[ACTION]"_s,
         .summary = u"Show, edit or resume this folder's capsule."_s,
         .details = capsuleForms,
         .options = {{u"goal"_s, u"What the project is for."_s, u"TEXT"_s},
                     {u"decisions"_s, u"What has been settled."_s, u"TEXT"_s},
                     {u"constraints"_s, u"What must hold."_s, u"TEXT"_s},
                     {u"next"_s, u"The next steps."_s, u"TEXT"_s},
                     {u"revision"_s, u"The one to show, or that your edit began from."_s, u"N"_s},
                     yesOption()},
         .maxWords = 1,
         .run = controlCapsule},
        {.name = u"recipe"_s,
         .arguments = u"[ACTION]"_s,
         .summary = u"Preview or send a ready-made request, such as a review."_s,
         .details = recipeForms,
         .options = {{u"seconds"_s, u"The deadline, from 30 to 600. By default 300."_s, u"N"_s},
                     {u"in"_s, u"Send it in this conversation, not a new one."_s, u"ID"_s},
                     {u"provider"_s, u"The new conversation's provider."_s, u"P"_s},
                     {u"trust"_s, u"Let an agent load this folder's configuration."_s},
                     yesOption()},
         .maxWords = anyNumber,
         .run = controlRecipes},
        {.name = u"result"_s,
         .arguments = u"ID"_s,
         .summary = u"Say how a conversation's last turn ended, and what has been verified."_s,
         .options = {{u"check"_s, u"First run this saved script in its project."_s, u"NAME"_s}, yesOption()},
         .minWords = 1,
         .maxWords = 1,
         .run = showTurnResult}};
}

} // namespace cere::cli
