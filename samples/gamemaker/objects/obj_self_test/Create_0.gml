/// @desc Run the checks, and print the report to the Output window
self.report = sample_run_checks();
for (var _i = 0; _i < array_length(self.report); _i++) {
    show_debug_message(self.report[_i]);
}
