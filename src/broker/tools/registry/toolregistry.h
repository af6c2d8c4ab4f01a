#pragma once

#include "broker/tools/registry/tool.h"

#include <map>

namespace cere {

/// Every tool that Cere has. Handlers never see JSON, and run only once the gate has let them.
class ToolRegistry {
public:
    struct Tool {
        ToolSpec spec;
        QJsonObject (*schema)() = nullptr;
        /// Checks the arguments and works the action out. It changes nothing.
        std::function<Task<Result<Plan>>(const QJsonValue& arguments, const ToolCall& call)> plan;
    };

    /// Adds a tool whose arguments say all that there is to review. `summarise(const Params&)` gives the
    /// line for that, and `run(Params, ToolCall)` gives a `ToolTask`.
    template <class Params, class Summarise, class Run>
    void add(ToolSpec spec, Summarise summarise, Run run) {
        addPlanned<Params>(std::move(spec), [summarise, run](const Params& params, const ToolCall& call) {
            return ready(Plan{.review = {.summary = summarise(params)},
                              .run = [run, params, call] { return run(params, call); }});
        });
    }

    /// Adds a tool that must look something up, or may refuse, before the user is asked.
    /// `plan(Params, ToolCall)` gives a `Task<Result<Plan>>`.
    template <class Params, class Planner>
    void addPlanned(ToolSpec spec, Planner plan) {
        insert({.spec = std::move(spec),
                .schema = json::schema<Params>,
                .plan = [plan](const QJsonValue& arguments, const ToolCall& call) {
                    const auto params =
                        json::read<Params>(arguments, u"arguments"_s, json::UnknownFields::Refuse);
                    return params ? plan(*params, call) : ready(fail(params.error()));
                }});
    }

    /// Null if there is no such tool.
    const Tool* find(const QString& name) const;
    const std::map<QString, Tool>& all() const { return m_tools; }

    /// For a planner that has nothing to wait for.
    static Task<Result<Plan>> ready(Result<Plan> plan);

private:
    void insert(Tool tool);

    std::map<QString, Tool> m_tools;
};

} // namespace cere
