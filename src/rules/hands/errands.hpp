#pragma once

#include <croft/rules/hands.hpp>

namespace croft {

/// Whether a job would work on what is another faction's, or on what another faction has claimed.
bool trespasses(const World& world, ThingId pawn, const Job& job);
/// Gives a pawn a job, taking its claims from whoever has them.
void take_over_work(Workforce& work, ThingId pawn, Job job);
/// What the job is for, as its step at the aim describes it.
Preview preview_of_job(const Workforce& work, const Job& job, Cell aim);

void install_errands(Setup& setup, const Uses& uses);
void install_forbidding(Setup& setup);

} // namespace croft
