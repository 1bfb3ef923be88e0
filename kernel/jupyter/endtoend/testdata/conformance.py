"""Jupyter's conformance tests, and the kernel's life as its own client sees it."""

import os
import subprocess
import sys
import tempfile
import time
import unittest

import jupyter_kernel_test
from jupyter_client.manager import KernelManager

PATIENCE = 300  # seconds; a cold Go build cache must not fail a test
SPIN = 'fmt.Println(os.Getpid())\nfor {}'


class Conformance(jupyter_kernel_test.KernelTests):
    kernel_name = "emnb"
    language_name = "go"
    file_extension = ".go"
    code_hello_world = 'fmt.Println("hello, world")'
    code_stderr = 'fmt.Fprintln(os.Stderr, "oops")'
    code_generate_error = 'panic("no")'
    code_execute_result = [{"code": "6 * 7", "result": "42"}, {"code": "len(`単語`)", "result": "6"}]
    code_display_data = [{"code": "show.Value(dataset.PN())", "mime": "text/html"}]
    code_history_pattern = "6 ? *"
    supported_history_operations = ("tail", "range", "search")
    code_inspect_sample = "optimize.Minimize("
    completion_samples = [
        {"text": "// 分ける 😀\nstrings.Spl", "matches": ["Split", "SplitAfter", "SplitAfterN", "SplitAfterSeq", "SplitN", "SplitSeq"]},
        {"text": "corpus.NewVoc", "matches": ["NewVocabulary"]},
    ]
    complete_code_samples = ["x := 1", "%ls"]
    incomplete_code_samples = ["func f() {", "x := 1 +"]
    invalid_code_samples = ["x := := 1"]

    def execute_helper(self, code, **options):
        return super().execute_helper(code, **{**options, "timeout": PATIENCE})

    def test_own_names(self):
        self.flush_channels()
        self.execute_helper("// half halves.\nfunc half(x float64) float64 { return x / 2 }\nreader := strings.NewReader(``)")
        self.assertEqual(self.kc.complete("reader.Le", reply=True)["content"]["matches"], ["Len"])
        self.assertIn("half halves", self.kc.inspect("half(", reply=True)["content"]["data"]["text/plain"])


def exists(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return state != "" and not state.startswith("Z")


class Life(unittest.TestCase):
    def setUp(self):
        self.scratch = self.enterContext(tempfile.TemporaryDirectory())
        # As from a desktop: no Go on PATH.
        self.env = {**os.environ, "TMPDIR": self.scratch, "PATH": "/usr/bin:/bin"}

    def start(self, **settings):
        self.km = KernelManager(kernel_name="emnb", **settings)
        self.km.start_kernel(env=self.env)
        self.addCleanup(lambda: self.km.has_kernel and self.km.shutdown_kernel())
        self.kc = self.km.client()
        self.kc.start_channels()
        self.addCleanup(self.kc.stop_channels)
        self.kc.wait_for_ready(PATIENCE)

    def run_cell(self, code, **options):
        """Returns a cell's status and its text."""
        text = []

        def collect(message):
            content = message["content"]
            if message["msg_type"] in ("stream", "execute_result"):
                text.append(content.get("text") or content["data"]["text/plain"])

        reply = self.kc.execute_interactive(code, output_hook=collect, timeout=PATIENCE, **options)
        return reply["content"]["status"], "".join(text)

    def spin(self):
        """Starts an endless cell, and returns its process."""
        self.kc.execute(SPIN)
        while (message := self.kc.get_iopub_msg(timeout=PATIENCE))["msg_type"] != "stream":
            pass
        return int(message["content"]["text"])

    def assert_nothing_left(self, *pids):
        deadline = time.monotonic() + 30
        while (any(map(exists, pids)) or os.listdir(self.scratch)) and time.monotonic() < deadline:
            time.sleep(0.1)
        self.assertEqual([*filter(exists, pids), *os.listdir(self.scratch)], [])

    def test_faults_end_only_their_cell(self):
        self.start()
        self.run_cell("kept := 41")
        for code in ["os.Exit(3)", "go func() { panic(1) }()\nselect {}", "!false"]:
            self.assertEqual(self.run_cell(code)[0], "error", code)

        program = self.spin()
        self.kc.execute("kept = 0")
        self.kc.is_complete("")
        time.sleep(0.1)
        self.km.interrupt_kernel()
        statuses = [self.kc.get_shell_msg(timeout=PATIENCE)["content"]["status"] for _ in range(3)]
        self.assertEqual(statuses, ["error", "aborted", "complete"])
        self.assertFalse(exists(program))
        self.assertEqual(self.run_cell("kept + 1"), ("ok", "42"))

        ask = "var name string\n_, err := fmt.Scan(&name)\nfmt.Println(name, err)"
        self.assertEqual(self.run_cell(ask, allow_stdin=True, stdin_hook=lambda _: self.kc.input("猫")), ("ok", "猫 <nil>\n"))
        self.assertEqual(self.run_cell(ask, allow_stdin=False), ("ok", " EOF\n"))

        self.km.restart_kernel()
        self.kc.wait_for_ready(PATIENCE)
        self.assertEqual(self.run_cell("kept")[0], "error")
        program = self.spin()
        self.km.shutdown_kernel()
        self.assert_nothing_left(program)

    def test_sockets_in_files(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        self.start(transport="ipc", ip=os.path.join(folder, "k"))
        self.assertEqual(self.run_cell("1 + 1"), ("ok", "2"))

    def test_the_kernel_ends_with_jupyter(self):
        connection = os.path.join(os.environ["JUPYTER_RUNTIME_DIR"], "orphan.json")
        jupyter = subprocess.Popen([sys.executable, __file__, "--abandon", connection], env=self.env, stdout=subprocess.PIPE)
        with jupyter:
            pids = [int(pid) for pid in jupyter.stdout.readline().split()]
        self.assertEqual(len(pids), 2)
        self.assert_nothing_left(*pids)


def abandon(connection):
    """Plays a Jupyter that dies while a cell runs."""
    life = Life()
    life.env = os.environ
    life.start(connection_file=connection)
    print(life.km.provisioner.pid, life.spin(), flush=True)
    os._exit(0)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--abandon"]:
        abandon(sys.argv[2])
    unittest.main()
